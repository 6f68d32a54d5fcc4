// What can be jumped is striped and blunt. What cannot is spiked.
#include "art.hpp"

#include <tisado/rules/segment.hpp>

namespace tisado::art {

using namespace orrery;

namespace {

constexpr std::uint32_t crimson = 0xe0243c;
constexpr std::uint32_t iron = 0x3a3040;
constexpr std::uint32_t chalk = 0xfff0e8;

/// It glows a little, so that it shows on the side that the light misses.
Model hazard(const MeshBuilder& body, const MeshBuilder& lights) {
    Material material = painted;
    material.emissive = rgb(crimson) * 0.08f;
    Model model;
    model.addPart({.name = "hazard"}, {{body.mesh(), material}, {lights.mesh(), lamp(0xff3020, 3.2f)}});
    return model;
}

/// Part of a ring round the pipe, between two angles and two heights.
void arc(MeshBuilder& mesh, Vec2 degrees, Vec2 heights, float depth) {
    const auto corner = [](float angle, float height) {
        return exact::onCircle(radians(90 - angle)) * (tuning::radius + height);
    };
    mesh.at(up * -tuning::radius)
        .prism(std::array{corner(degrees.x, heights.x), corner(degrees.y, heights.x), corner(degrees.y, heights.y),
                          corner(degrees.x, heights.y)},
               depth);
}

Model block() {
    const Vec3 size = sizeOf(Kind::block);
    MeshBuilder body;
    body.segments(8).color(rgb(crimson)).at(up * (size.y / 2 - 0.15f)).box(size + up * 0.2f, 0.12f).color(rgb(chalk));
    for (const float y : {0.2f, 0.6f}) {
        for (const float side : {-1.f, 1.f})
            body.at(up * y, noRotation, {side, 1, 1})
                .prism(std::array<Vec2, 4>{{{0, 0.2f}, {0.85f, -0.1f}, {0.85f, 0.1f}, {0, 0.4f}}}, size.z + 0.04f);
    }
    return hazard(body, MeshBuilder{}.at(up * (size.y - 0.16f)).box({size.x + 0.04f, 0.08f, size.z + 0.04f}));
}

Model pillar() {
    const Vec3 size = sizeOf(Kind::pillar);
    MeshBuilder body;
    MeshBuilder lights;
    body.segments(6).color(rgb(iron)).at(up * 0.05f).cone(1.15f, 0.95f, 0.5f).color(rgb(crimson));
    lights.segments(6).at(up * 0.34f).cylinder(0.92f, 0.1f);
    const auto addCrystal = [&](Vec3 foot, float leanDegrees, float girth, float height) {
        const Transform place{foot, turned(forward, leanDegrees) * turned(up, 30)};
        body.at(place.apply(up * height * 0.35f), place.rotation).cone(girth * 0.6f, girth, height * 0.7f);
        body.at(place.apply(up * height * 0.85f), place.rotation).cone(girth, 0, height * 0.3f);
        lights.at(place.apply(up * height * 0.7f), place.rotation).cylinder(girth + 0.02f, 0.07f);
    };
    addCrystal({}, 0, 0.8f, size.y + 0.6f);
    addCrystal({-0.4f, 0, 0.35f}, -11, 0.42f, 3);
    addCrystal({0.4f, 0, 0.4f}, 15, 0.38f, 2.2f);
    Model model = hazard(body, lights);
    model.surfaces[0].mesh.flatten();
    return model;
}

Model hurdle() {
    const Vec3 size = sizeOf(Kind::hurdle);
    MeshBuilder body;
    MeshBuilder lights;
    for (int i = 0; i < 24; ++i) {
        const Vec2 degrees = Vec2{i, i + 1} * 7.5f - 90.f;
        arc(body.color(rgb(i % 2 == 0 ? crimson : chalk)), degrees, {-0.1f, size.y - 0.14f}, size.z);
        arc(lights, degrees, {size.y - 0.14f, size.y}, size.z / 2);
    }
    return hazard(body, lights);
}

/// It is open enough to show what comes next.
Model fence() {
    const Vec3 size = sizeOf(Kind::fence);
    MeshBuilder body;
    MeshBuilder lights;
    for (int i = 0; i < 18; ++i) {
        const Vec2 degrees = Vec2{i, i + 1} * 10.f - 90.f;
        arc(body.color(rgb(iron)), degrees, {-0.1f, 0.35f}, size.z);
        for (const float height : {1.1f, 2.2f, 3.3f}) arc(lights, degrees, {height, height + 0.14f}, 0.14f);
    }
    for (int i = 0; i <= 10; ++i) {
        const Quat turn = turned(forward, static_cast<float>(i - 5) * 17.6f);
        body.segments(4)
            .color(rgb(crimson))
            .at(turn * up * (tuning::radius + size.y / 2 - 0.2f) - up * tuning::radius, turn)
            .box({0.4f, size.y - 0.4f, 0.45f});
        body.at(turn * up * (tuning::radius + size.y + 0.1f) - up * tuning::radius, turn).cone(0.42f, 0, 1.1f);
    }
    return hazard(body, lights);
}

// The prizes are centred on the origin.

Model coin() {
    const Quat upright = turned(right, 90);
    MeshBuilder mesh;
    mesh.segments(16)
        .color(rgb(0xffb020))
        .at({}, upright)
        .cylinder(0.42f, 0.08f)
        .color(rgb(0xffe070))
        .segments(14)
        .torus(0.44f, 0.075f);
    mesh.at({}, turned(forward, 45)).box({0.3f, 0.3f, 0.15f});
    return Model::of(mesh.mesh(), {.emissive = rgb(0xffa010) * 0.5f, .specular = 0.4f, .shininess = 24});
}

Model pickup(const MeshBuilder& emblem, std::uint32_t color) {
    Model model;
    model.addPart({.name = "emblem"}, {{emblem.mesh(), {.color = rgb(color), .emissive = rgb(color) * 1.3f}}});
    model.addPart({.name = "halo"},
                  {{MeshBuilder{}.at({}, turned(right, 90)).torus(1.1f, 0.06f).mesh(), lamp(color, 4)}});
    return model;
}

Model life() {
    return pickup(MeshBuilder{}.prism(std::array<Vec2, 8>{{{0, -0.8f},
                                                           {0.45f, -0.42f},
                                                           {0.62f, 0.05f},
                                                           {0.62f, 0.52f},
                                                           {0, 0.74f},
                                                           {-0.62f, 0.52f},
                                                           {-0.62f, 0.05f},
                                                           {-0.45f, -0.42f}}},
                                      0.25f),
                  0x50ff90);
}

Model immortality() {
    MeshBuilder star;
    for (int i = 0; i < 5; ++i)
        star.at({}, turned(forward, 72 * static_cast<float>(i)))
            .prism(std::array<Vec2, 4>{{{0, 0}, {0.22f, 0.3f}, {0, 0.88f}, {-0.22f, 0.3f}}}, 0.25f);
    return pickup(star, 0xffe030);
}

Model boost() {
    MeshBuilder chevrons;
    for (const float y : {-0.5f, 0.02f}) {
        for (const float side : {-1.f, 1.f})
            chevrons.at(up * y, noRotation, {side, 1, 1})
                .prism(std::array<Vec2, 4>{{{0, 0.35f}, {0.6f, -0.15f}, {0.6f, 0.2f}, {0, 0.7f}}}, 0.25f);
    }
    return pickup(chevrons, 0x3890ff);
}

} // namespace

Named<Model> things() {
    return {{"block", block()},
            {"hurdle", hurdle()},
            {"pillar", pillar()},
            {"fence", fence()},
            {"coin", coin()},
            {"life", life()},
            {"immortality", immortality()},
            {"boost", boost()},
            {"marker", Model::of(MeshBuilder{}.segments(8).box(Vec3{1.3f}, 0.12f).mesh(), {.ambient = 3})}};
}

} // namespace tisado::art
