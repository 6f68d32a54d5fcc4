// The car faces -z, and stands on y = 0.
#include "art.hpp"

namespace showroom::art {

using namespace orrery;

namespace {

constexpr float axleZ = 2.1f;
constexpr float trackX = 1.33f;

/// A point of a rounded rectangle of half size 1, clockwise from the bottom as `u` goes from 0 to 1.
Vec2 section(float u, float squareness) {
    const Vec2 round = exact::onCircle(2 * pi * (u - 0.5f));
    const float norm = exact::pow(exact::pow(std::abs(round.x), squareness) + exact::pow(std::abs(round.y), squareness),
                                  1 / squareness);
    return Vec2{round.y, round.x} / norm;
}

/// Crowds rows towards both ends of a pod, and closes them. Returns the place along it, from -1 to 1, and its girth.
Vec2 podRow(float v, float bluntness) {
    const Vec2 point = section(0.25f + v / 2, bluntness);
    return {point.x, std::max(point.y, 0.f)};
}

Vec3 bodyPoint(float u, float v) {
    const Vec2 row = podRow(v, 4.5f);
    const float z = -3.5f * row.x;
    const float t = (row.x + 1) / 2; // from the tail to the nose
    const Vec2 around = section(u, 3.6f);
    const float halfWidth = curve({1.5f, 1.64f, 1.6f, 1.5f, 1.52f, 1.62f, 1.56f, 1.25f}, t);
    const float deck = curve({1.42f, 1.44f, 1.4f, 1.32f, 1.3f, 1.24f, 1.08f, 0.8f}, t);
    const float sill = 0.26f;
    Vec3 point{around.x * halfWidth * row.y,
               (deck + sill) / 2 + around.y * (deck - sill) / 2 * glm::mix(1.f, row.y, 0.9f) * std::min(row.y * 6, 1.f),
               z};

    // A wing swells over each wheel, and the side is lifted clear of it.
    const float outboard = glm::smoothstep(0.45f, 1.15f, std::abs(point.x));
    const float fromAxle = std::abs(std::abs(z) - axleZ);
    point.y += outboard * glm::smoothstep(-0.3f, 0.7f, around.y) * (z < 0 ? 0.42f : 0.3f) *
               (1 - glm::smoothstep(0.f, 1.7f, fromAxle));
    if (constexpr float arch = 0.8f; fromAxle < arch)
        point.y =
            glm::mix(point.y, std::max(point.y, 0.6f + std::sqrt(arch * arch - fromAxle * fromAxle) + 0.03f * around.y),
                     glm::smoothstep(0.85f, 1.f, std::abs(point.x)));
    return point;
}

Vec3 cabinPoint(float u, float v) {
    const Vec2 row = podRow(v, 2.1f);
    const Vec2 around = section(u, 2.7f) * row.y;
    const float roof = curve({0.5f, 0.72f, 0.92f, 0.88f, 0.6f}, (row.x + 1) / 2);
    return {around.x * 1.14f, 1.2f + around.y * roof, 0.5f - 2.15f * row.x};
}

Mesh trim() {
    MeshBuilder mesh;
    mesh.segments(14).at({0, 0.62f, 0}).box({2, 0.8f, 5.6f}, 0.1f);
    mesh.at({0, 0.27f, -2.95f}).box({2.7f, 0.09f, 1.1f}, 0.04f).at({0, 0.5f, -3.36f}).box({1.5f, 0.24f, 0.3f}, 0.1f);
    mesh.at({0, 0.52f, 3.25f}).box({2.3f, 0.42f, 0.55f}, 0.12f).at({0, 1.07f, 3.4f}).box({2.25f, 0.26f, 0.22f}, 0.08f);
    for (const float side : {-1.f, 1.f}) {
        mesh.at({side * 1.42f, 0.32f, 0}).box({0.24f, 0.16f, 2.5f}, 0.06f);
        mesh.at({side * 0.8f, 1.62f, 2.95f}, turned(right, 20)).box({0.08f, 0.6f, 0.3f}, 0.03f);
        mesh.at({side * 1.2f, 1.42f, -0.75f}).box({0.4f, 0.06f, 0.1f}, 0.02f);
    }
    return mesh.mesh();
}

/// What shows through the windows.
Mesh cockpit() {
    MeshBuilder mesh;
    mesh.segments(10).color(rgb(0x1a1c22));
    mesh.at({0, 1.3f, 0.45f}, noRotation, {1, 0.13f, 1.85f}).sphere(1);
    mesh.at({0, 1.42f, -0.6f}).box({1.5f, 0.2f, 0.4f}, 0.08f);
    mesh.at({-0.42f, 1.54f, -0.28f}, turned(right, 70)).torus(0.17f, 0.03f);
    mesh.color(rgb(0xc87838));
    for (const float side : {-1.f, 1.f})
        mesh.at({side * 0.42f, 1.5f, 0.75f}, turned(right, 14)).box({0.56f, 0.62f, 0.2f}, 0.09f);
    mesh.color(rgb(0xd8202a)).at({-0.42f, 1.45f, 0.42f}).box({0.5f, 0.3f, 0.34f}, 0.12f);
    mesh.color(rgb(0xffd040)).at({-0.42f, 1.75f, 0.38f}).sphere(0.18f);
    return mesh.mesh();
}

Mesh redParts() {
    MeshBuilder mesh;
    mesh.segments(14).at({0, 1.92f, 3.08f}, turned(right, -8)).box({3, 0.08f, 0.66f}, 0.035f);
    for (const float side : {-1.f, 1.f}) {
        mesh.at({side * 1.5f, 1.9f, 3.1f}).box({0.06f, 0.32f, 0.8f}, 0.025f);
        mesh.at({side * 1.46f, 1.48f, -0.75f}, noRotation, {1.3f, 0.8f, 0.9f}).sphere(0.15f);
    }
    // Two stripes lie on the bonnet and the tail.
    for (const float middle : {0.478f, 0.522f}) {
        mesh.at(up * 0.012f).sheet({2, 48}, [&](float u, float v) {
            return bodyPoint(middle + (u - 0.5f) * 0.03f, 0.17f + 0.68f * v);
        });
    }
    return mesh.mesh();
}

Mesh lights(bool front) {
    MeshBuilder mesh;
    mesh.segments(12);
    if (!front) return mesh.at({0, 1.07f, 3.49f}).box({2.05f, 0.1f, 0.1f}, 0.04f).mesh();
    for (const float side : {-1.f, 1.f})
        mesh.at({side * 0.88f, 0.8f, -3.06f}, turned(up, side * -24), {1.7f, 0.55f, 1.1f}).sphere(0.2f);
    return mesh.mesh();
}

void addWheels(Model& model) {
    const Quat onAxle = turned(forward, 90);
    MeshBuilder tyre;
    tyre.at({}, onAxle).cylinder(tuning::wheelRadius, 0.56f, 0.14f);
    MeshBuilder rim;
    rim.segments(20).at({}, onAxle).cylinder(0.11f, 0.64f, 0.03f);
    for (const float side : {-1.f, 1.f}) rim.at(right * side * 0.275f, onAxle).torus(0.45f, 0.04f);
    for (int spoke = 0; spoke < 5; ++spoke) {
        const Quat turn = turned(right, 72 * static_cast<float>(spoke));
        rim.at(turn * up * 0.24f, turn).box({0.61f, 0.44f, 0.1f});
    }

    const auto first = static_cast<std::uint32_t>(model.surfaces.size());
    model.surfaces.push_back({tyre.mesh(), enamel(0x17181c, 0.8f)});
    model.surfaces.push_back({rim.mesh(), metal(0xf2c878, 0.28f)});
    const std::array names{"front left", "front right", "rear left", "rear right"};
    for (std::size_t i = 0; i < names.size(); ++i)
        model.parts.push_back({names[i],
                               std::nullopt,
                               {{i % 2 == 0 ? -trackX : trackX, tuning::wheelRadius, i < 2 ? -axleZ : axleZ}},
                               {first, first + 1}});
}

} // namespace

Model car() {
    Material paintwork = metal(0xb4c6e4, 0.2f);
    Material stripes = enamel(0xd8202a, 0.4f);
    paintwork.clearcoat = stripes.clearcoat = {.strength = 1, .roughness = 0.03f};
    Material glass = enamel(0x9fb4c4, 0.02f);
    glass.ior = 1.9f; // a coated window reflects more than plain glass
    glass.transmission.strength = 1;
    paintwork.reflection = stripes.reflection = glass.reflection = Reflection::live;

    Model model;
    const std::uint32_t body =
        model.addPart({.name = "body"}, {{MeshBuilder{}.sheet({56, 88}, &bodyPoint).mesh(), paintwork},
                                         {trim(), enamel(0x14161c, 0.55f)},
                                         {redParts(), stripes},
                                         {cockpit(), {.specular = 0.1f}},
                                         {lights(true), lamp(0xfff4e0, 4)}});
    model.addPart({.name = "windows", .parent = body}, {{MeshBuilder{}.sheet({32, 24}, &cabinPoint).mesh(), glass}});
    model.addPart({.name = "tail lights", .parent = body}, {{lights(false), lamp(0xff1810, 1.6f)}});
    addWheels(model);
    return model;
}

} // namespace showroom::art
