// The factory hall behind the walkway. Machines stand on y = 0, and are all grey: the view tints them for each level.
#include "art.hpp"

namespace droid_runner::art {

using namespace orrery;

namespace {

constexpr Color pale{0.62f, 0.62f, 0.62f};
constexpr Color mid{0.32f, 0.32f, 0.32f};
constexpr Color dark{0.12f, 0.12f, 0.12f};

Model machine(const MeshBuilder& solid, const MeshBuilder& lights) {
    Model model;
    model.addPart({.name = "machine"}, {{solid.mesh(), matte},
                                        {lights.mesh(), {.shading = Shading::unlit, .emissive = {0.25f, 0.4f, 0.4f}}}});
    return model;
}

/// Four columns of the far wall, around a gap for its window.
Model wall() {
    MeshBuilder mesh = builder(12);
    mesh.color(mid).at({0, -0.5f, 0}).quad({4, 9}).at({0, 18.4f, 0}).quad({4, 20});
    for (const float side : {-1.f, 1.f}) mesh.at({side * 1.65f, 6.2f, 0}).quad({0.7f, 4.4f});
    mesh.color(dark).at({2, 11, 0.2f}).box({0.5f, 32, 0.5f}).at({0, 3.9f, 0.15f}).box({2.9f, 0.2f, 0.4f});
    for (const float x : {-0.43f, 0.43f}) mesh.at({x, 6.2f, 0}).quad({0.07f, 4.4f});
    for (const float y : {4.9f, 5.8f, 6.7f, 7.6f}) mesh.at({0, y, 0.01f}).quad({2.6f, 0.07f});
    mesh.at({0, 3, 0.6f}, facingRight).cylinder(0.13f, 4).at({1, 3, 0.6f}, facingRight).cylinder(0.18f, 0.2f);
    return Model::of(mesh.mesh(), matte);
}

/// Light that falls from a window or a lamp: a fan that fades downwards and to each side.
Model beam() {
    Mesh mesh;
    for (const float down : {1.f, 0.5f, 0.f}) {
        for (const float across : {-1.f, -0.45f, 0.45f, 1.f}) {
            const float opacity = std::abs(across) < 1 ? (1 - down) * (1 - down) : 0;
            mesh.vertices.push_back({{across * (0.14f + 0.36f * down), -down, 0}, -forward, {}, white.faded(opacity)});
        }
    }
    for (const std::uint32_t corner : {0u, 1u, 2u, 4u, 5u, 6u}) {
        mesh.indices.insert(mesh.indices.end(), {corner, corner + 1, corner + 5, corner, corner + 5, corner + 4});
    }
    return Model::of(mesh, haze);
}

Model tank() {
    MeshBuilder solid = builder(20);
    solid.color(pale).at({0, 1.9f, 0}).cylinder(0.95f, 3.8f).at({0, 3.8f, 0}, noRotation, {1, 0.55f, 1}).dome(0.95f);
    solid.color(mid);
    for (const float y : {1.6f, 2.6f, 3.7f}) solid.at({0, y, 0}).cylinder(1, 0.12f, 0.03f);
    solid.segments(10).at({0, 12, 0}).cylinder(0.14f, 16).at({0, 4.4f, 0}).cylinder(0.24f, 0.2f);
    solid.at({1.25f, 1.6f, 0.2f})
        .cylinder(0.11f, 3.2f)
        .at({1.25f, 3.2f, 0.2f})
        .sphere(0.16f)
        .at({1.05f, 3.2f, 0.2f}, facingRight)
        .cylinder(0.11f, 0.4f);
    solid.color(dark).at({0, 3.15f, 0.93f}).box({0.3f, 0.8f, 0.1f}, 0.04f);
    return machine(solid, builder().at({0, 3.08f, 0.99f}).quad({0.12f, 0.5f}));
}

Model gear() {
    MeshBuilder mesh = builder(24);
    mesh.color(pale)
        .at({0, 0, 0}, facingCamera, {1, 0.9f, 1})
        .torus(0.8f, 0.14f)
        .color(mid)
        .cylinder(0.22f, 0.4f, 0.05f);
    for (int spoke = 0; spoke < 3; ++spoke)
        mesh.at({0, 0, 0}, tilted(60 * static_cast<float>(spoke))).box({1.5f, 0.14f, 0.12f});
    const std::vector<Vec2> tooth{{-0.13f, 0.86f}, {0.13f, 0.86f}, {0.07f, 1.1f}, {-0.07f, 1.1f}};
    for (int i = 0; i < 12; ++i) mesh.color(pale).at({0, 0, 0}, tilted(30 * static_cast<float>(i))).prism(tooth, 0.2f);
    return Model::of(mesh.mesh(), matte);
}

Model cabinet() {
    MeshBuilder solid = builder(10);
    solid.color(mid)
        .at({0, 1.3f, 0})
        .box({2.5f, 2.6f, 1}, 0.1f)
        .color(pale)
        .at({-0.55f, 2.9f, 0})
        .box({1.1f, 0.8f, 0.8f}, 0.08f);
    solid.color(dark).at({-0.55f, 2.92f, 0.39f}).box({0.85f, 0.5f, 0.06f});
    for (int vent = 0; vent < 4; ++vent)
        solid.at({0.6f, 1.75f + 0.18f * static_cast<float>(vent), 0.5f}).box({0.85f, 0.07f, 0.04f});

    MeshBuilder lights = builder(8);
    for (int bar = 0; bar < 5; ++bar) {
        const float height = 0.1f + 0.07f * static_cast<float>(bar * 3 % 5);
        lights.at({-0.85f + 0.15f * static_cast<float>(bar), 2.73f + height / 2, 0.43f}).quad({0.09f, height});
    }
    for (const float x : {-0.9f, -0.65f, -0.4f}) lights.at({x, 2.2f, 0.5f}, facingCamera).cylinder(0.045f, 0.03f);
    return machine(solid, lights);
}

/// An assembly robot, with a shoulder and an elbow.
Model arm() {
    const auto limb = [](float length, float width) {
        MeshBuilder mesh = builder(14);
        mesh.color(mid).at({0, 0, 0}, facingCamera).cylinder(width * 0.85f, width * 1.5f, 0.04f);
        return mesh.color(pale).at({0, length / 2, 0}).box({width, length, width}, 0.05f);
    };
    MeshBuilder base = builder(14)
                           .color(mid)
                           .at({0, 0.9f, 0})
                           .cone(0.75f, 0.42f, 1.8f)
                           .color(dark)
                           .at({0, 1.85f, 0})
                           .cylinder(0.5f, 0.16f, 0.04f);
    MeshBuilder forearm = limb(1.3f, 0.26f).color(dark).at({0, 1.32f, 0}).box({0.46f, 0.14f, 0.3f}, 0.03f);
    for (const float side : {-1.f, 1.f})
        forearm.at({side * 0.16f, 1.55f, 0}, tilted(side * 14)).box({0.07f, 0.38f, 0.2f});

    Model model;
    const auto root = model.addPart({.name = "base"}, {{base.mesh(), matte}});
    const auto shoulder = model.addPart({"shoulder", root, {{0, 2.1f, 0}}}, {{limb(1.6f, 0.36f).mesh(), matte}});
    model.addPart({"elbow", shoulder, {{0, 1.6f, 0}}}, {{forearm.mesh(), matte}});
    return model;
}

/// Four columns of the girder overhead, with a lamp that hangs from it to y = 0.
Model gantry() {
    MeshBuilder solid = builder(14).color(dark);
    for (const float y : {0.42f, 0.95f}) solid.at({0, y, 0}).box({4, 0.1f, 0.3f});
    for (int brace = 0; brace < 8; ++brace) {
        solid.at({-1.75f + 0.5f * static_cast<float>(brace), 0.68f, 0}, tilted(brace % 2 == 0 ? 45 : -45))
            .box({0.72f, 0.06f, 0.12f});
    }
    solid.at({0, 0.28f, 0}).cylinder(0.02f, 0.25f).color(mid).at({0, 0.1f, 0}).cone(0.27f, 0.07f, 0.18f);
    return machine(solid, builder(14).at({0, 0.01f, 0}, noRotation, {1, 0.4f, 1}).sphere(0.19f));
}

} // namespace

Named<Model> scenery() {
    return {{"wall", wall()},       {"beam", beam()}, {"tank", tank()},    {"gear", gear()},
            {"cabinet", cabinet()}, {"arm", arm()},   {"gantry", gantry()}};
}

} // namespace droid_runner::art
