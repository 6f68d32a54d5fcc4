#include "art.hpp"

#include <orrery/assets/noise.hpp>

namespace showroom::art {

using namespace orrery;

namespace {

constexpr std::uint32_t limestone = 0xead9bd;
constexpr float pavingSide = 22; // of the texture, which is eight slabs across

/// 0 in the joint between two slabs, and 1 on a slab.
float slabHeight(Vec2 at) {
    const Vec2 fromJoint = glm::abs(at * 8.f - glm::round(at * 8.f));
    return glm::smoothstep(0.005f, 0.035f, std::min(fromJoint.x, fromJoint.y));
}

Color pavingColor(Vec2 at) {
    const Int2 slab{at * 8.f};
    const bool band = slab.x == 0 || slab.y == 0;
    Color color = rgb(band ? 0xa86a48 : 0xc8bea4);
    if (slab == Int2{0}) color = rgb(0x4c6f82);
    const float shade =
        0.78f + 0.22f * noise({slab * 7, 0}) + 0.03f * std::floor(6 * noise({at * 40.f, slab.x + 8 * slab.y}, 2));
    return color * (shade * (0.5f + 0.5f * slabHeight(at)));
}

Image pavingNormals(int side) {
    Image image{{side, side}};
    const float step = 1 / static_cast<float>(side);
    for (int i = 0; i < side * side; ++i) {
        const Vec2 at = (Vec2{i % side, i / side} + 0.5f) * step;
        const Vec3 normal = glm::normalize(Vec3{slabHeight(at - Vec2{step, 0}) - slabHeight(at + Vec2{step, 0}),
                                                slabHeight(at + Vec2{0, step}) - slabHeight(at - Vec2{0, step}), 2.5f});
        const glm::u8vec3 bits{normal * 127.f + 128.5f};
        image.at(i % side, i / side) = {bits.x, bits.y, bits.z};
    }
    return image;
}

Model ground() {
    Mesh paving = MeshBuilder{}.at({}, turned(right, -90)).quad(Vec2{2 * tuning::plazaReach + 2}).mesh();
    for (Vertex& vertex : paving.vertices)
        vertex.uv = Vec2{vertex.position.x, vertex.position.z} / pavingSide + 1.f / 16;

    // A lawn that rises into hills. It starts under the wall, so that it never lies close to the paving.
    MeshBuilder land;
    land.sheet({64, 14}, [](float u, float v) {
        const Vec2 round = exact::onCircle(-2 * pi * u);
        const float toWall = (tuning::plazaReach + 1) / std::max(std::abs(round.x), std::abs(round.y));
        const float distance = glm::mix(520.f, toWall, std::sqrt(v));
        const Vec3 point = Vec3{round.x, 0, round.y} * distance;
        return point +
               up * (glm::smoothstep(150.f, 430.f, distance) * std::max(130 * noise(point / 110.f, 3) - 38, 0.f));
    });
    Mesh hills = land.mesh();
    hills.flatten();
    for (Vertex& vertex : hills.vertices)
        vertex.color = mix(rgb(0x5f8a3c), rgb(0x9aa052), noise(vertex.position / 60.f));

    Model model{.images = {Image::of({512, 512}, pavingColor), pavingNormals(512)}};
    model.addPart({.name = "ground"}, {{paving, {.specular = 0.12f, .shininess = 40}, 0, 1}, {hills, {.specular = 0}}});
    return model;
}

/// 11 units of balustrade along x, with its inner face at z = 0, and a pier at one end.
Model wall() {
    MeshBuilder mesh;
    mesh.segments(6).color(rgb(limestone));
    mesh.at({0, 0.25f, 0.8f})
        .box({11, 0.5f, 1.6f})
        .at({0, 2.05f, 0.8f})
        .box({11, 0.36f, 1.2f})
        .at({5.5f, 1.35f, 0.85f})
        .box({1.7f, 2.7f, 1.7f}, 0.12f);
    for (int i = 0; i < 7; ++i) mesh.at({1.3f * static_cast<float>(i - 3), 1.2f, 0.8f}).cone(0.36f, 0.2f, 1.4f);
    mesh.segments(10).color(rgb(0x2c3440)).at({5.5f, 4.4f, 0.85f}).cone(0.22f, 0.1f, 3.4f);
    Model model;
    model.addPart({.name = "wall"},
                  {{mesh.mesh(), stone},
                   {MeshBuilder{}.segments(10).at({5.5f, 6.5f, 0.85f}).sphere(0.5f).mesh(), lamp(0xffd090, 2.6f)}});
    return model;
}

Model plinth() {
    constexpr float radius = tuning::plinthRadius;
    MeshBuilder mesh;
    mesh.segments(40)
        .color(rgb(limestone))
        .at(up * 0.35f)
        .cylinder(radius, 0.9f, 0.15f)
        .at(up * 2.7f)
        .cylinder(radius - 0.9f, 0.6f, 0.2f);
    mesh.color(rgb(0x3f6478)).at(up * 1.6f).cylinder(radius - 1.4f, 1.8f);
    return Model::of(mesh.mesh(), stone);
}

Model tree(bool tall) {
    MeshBuilder mesh;
    mesh.segments(7).color(rgb(0x6a4a34)).at(up * 2.f).cone(0.7f, 0.45f, 4);
    if (tall) {
        mesh.color(rgb(0x2f6238)).at(up * 6.5f, noRotation, {1, 2, 1}).sphere(2.3f).at(up * 12.5f).cone(1.9f, 0, 9);
    } else {
        mesh.color(rgb(0x5c9038))
            .at(up * 7.5f)
            .sphere(4.2f)
            .at({2.8f, 5.6f, 1})
            .sphere(2.9f)
            .color(rgb(0x7aa440))
            .at({-2.4f, 6.2f, -1.4f})
            .sphere(3.1f);
    }
    Mesh leaves = mesh.mesh();
    leaves.flatten();
    return Model::of(leaves, {.specular = 0});
}

/// The view gives "light" its material. The arch is high enough for the camera to pass under.
Model gate() {
    constexpr float half = tuning::gateWidth / 2;
    const auto arch = [](float inset, float radius) {
        return [=](float t) {
            const Vec2 round = exact::onCircle(pi * t);
            return Sphere{{(half - inset) * round.x, 3 + (7 - inset) * round.y, 0}, radius};
        };
    };
    MeshBuilder frame;
    frame.segments(8).tube(28, forward, arch(0, 0.26f));
    for (const float side : {-half, half})
        frame.segments(14).at({side, 1.55f, 0}).cylinder(tuning::postRadius, 3.3f, 0.15f);
    Model model;
    model.addPart({.name = "frame"}, {{frame.mesh(), enamel(0xf4f0e8, 0.35f)}});
    model.addPart({.name = "light"},
                  {{MeshBuilder{}.segments(6).tube(28, forward, arch(0.38f, 0.15f)).mesh(), enamel(0x40505c, 0.4f)}});
    return model;
}

/// A chevron that lies on the ground and points forward.
Model arrow() {
    MeshBuilder mesh;
    const std::array<Vec2, 4> half{{{0, 0}, {1.5f, -1.2f}, {1.5f, -0.4f}, {0, 0.8f}}};
    for (const float side : {-1.f, 1.f}) mesh.at(up * 0.06f, turned(right, -90), {side, 1, 1}).prism(half, 0.08f);
    return Model::of(mesh.mesh(), {.shading = Shading::unlit});
}

} // namespace

Named<Model> plaza() {
    return {{"ground", ground()},  {"wall", wall()}, {"plinth", plinth()}, {"cypress", tree(true)},
            {"tree", tree(false)}, {"gate", gate()}, {"arrow", arrow()}};
}

} // namespace showroom::art
