// The robot faces -z, and stands on y = 0. It is mostly seen from behind.
#include "art.hpp"

namespace tisado::art {

using namespace orrery;

namespace {

constexpr std::uint32_t graphite = 0x2a2e3a;
constexpr std::uint32_t steel = 0x8892a6;
constexpr std::uint32_t orange = 0xff8a24;
constexpr std::uint32_t glow = 0x60e8ff;

constexpr float treadX = 0.6f;
constexpr float wheelRadius = 0.26f;
constexpr float wheelZ = 0.48f;
constexpr float wheelY = wheelRadius + 0.05f;

/// Each cleat is `phase` of the way to the place of the next.
Mesh cleats(float phase) {
    constexpr int count = 14;
    constexpr float half = 2 * wheelZ + pi * wheelRadius; // the top and the front; the rest is those, half a turn round
    MeshBuilder mesh;
    mesh.color(rgb(steel));
    for (int i = 0; i < count; ++i) {
        const float around = (static_cast<float>(i) + phase) * 2 * half / count;
        const float within = around < half ? around : around - half;
        const Quat halfTurn = turned(right, around < half ? 0 : 180);
        const Quat turn = halfTurn * exact::angleAxis(-std::max(within - 2 * wheelZ, 0.f) / wheelRadius, right);
        const Vec3 hub = halfTurn * forward * (std::min(within, 2 * wheelZ) - wheelZ);
        for (const float x : {-treadX, treadX})
            mesh.at(Vec3{x, wheelY, 0} + hub + turn * up * wheelRadius, turn).box({0.44f, 0.09f, 0.11f});
    }
    return mesh.mesh();
}

/// A vertex animation of four keys, which ends as it began.
void addTreads(Model& model) {
    Mesh moving = cleats(0);
    for (const float phase : {1.f / 3, 2.f / 3, 1.f}) {
        const Mesh key = cleats(phase);
        std::vector<Shift>& shifts = moving.morphs.emplace_back();
        for (std::size_t i = 0; i < key.vertices.size(); ++i)
            shifts.push_back({key.vertices[i].position - moving.vertices[i].position,
                              key.vertices[i].normal - moving.vertices[i].normal});
    }
    const std::uint32_t part = model.addPart({.name = "treads", .weights = {0, 0, 0}}, {{moving, painted}});
    model.animations = {{"roll",
                         {{.part = part,
                           .target = Animation::Channel::Target::weights,
                           .seconds = {0, 1.f / 3, 2.f / 3, 1},
                           .values = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}}}}};
}

Mesh chassis() {
    const Quat onAxle = turned(forward, 90);
    MeshBuilder mesh;
    mesh.segments(14)
        .color(rgb(graphite))
        .at({0, 0.42f, 0})
        .box({0.9f, 0.34f, 1}, 0.1f)
        .at({0, 0.68f, 0})
        .cylinder(0.24f, 0.3f);
    for (const float side : {-1.f, 1.f}) {
        mesh.color(rgb(0x14161c)).at({side * treadX, wheelY, 0}).box({0.4f, 2 * wheelRadius, 2 * wheelZ});
        for (const float z : {-wheelZ, wheelZ}) mesh.at({side * treadX, wheelY, z}, onAxle).cylinder(wheelRadius, 0.4f);
        mesh.color(rgb(orange)).at({side * treadX, 0.69f, -0.14f}).box({0.5f, 0.08f, 0.9f}, 0.035f);
        for (const float z : {-wheelZ, 0.f, wheelZ})
            mesh.at({side * treadX, wheelY, z}, onAxle).cylinder(0.16f, 0.47f, 0.03f);
    }
    return mesh.mesh();
}

std::uint32_t addBody(Model& model) {
    const Quat backwards = turned(right, 100);
    MeshBuilder pack;
    MeshBuilder jets;
    pack.segments(14).color(rgb(orange)).at({0, 0.42f, 0.42f}).box({0.66f, 0.56f, 0.28f}, 0.09f);
    jets.segments(14);
    for (const float side : {-1.f, 1.f}) {
        pack.color(rgb(graphite)).at({side * 0.19f, 0.32f, 0.6f}, backwards).cone(0.11f, 0.16f, 0.24f);
        jets.at({side * 0.19f, 0.3f, 0.72f}, backwards).cylinder(0.115f, 0.03f);
    }
    jets.at({0, 0.6f, 0.56f}).box({0.4f, 0.045f, 0.03f}).at({0, 0.4f, -0.42f}, backwards).cylinder(0.17f, 0.06f);
    const std::uint32_t body = model.addPart({.name = "body", .transform = {up * 0.74f}},
                                             {{pack.mesh(), painted}, {jets.mesh(), lamp(glow, 3)}});
    model.addPart({.name = "shell", .parent = body},
                  {{MeshBuilder{}.segments(28).at(up * 0.38f).box({1.02f, 0.8f, 0.84f}, 0.33f).mesh(), painted}});

    for (const float side : {-1.f, 1.f}) {
        MeshBuilder arm;
        arm.segments(12)
            .color(rgb(orange))
            .sphere(0.17f)
            .color(rgb(steel))
            .at({side * 0.13f, -0.18f, 0}, turned(forward, side * -35))
            .capsule(0.065f, 0.5f);
        arm.color(rgb(0xf0f4fa)).at({side * 0.26f, -0.33f, -0.16f}, turned(right, 80)).capsule(0.11f, 0.5f);
        arm.color(rgb(graphite)).at({side * 0.26f, -0.36f, -0.45f}).sphere(0.11f);
        model.addPart({side < 0 ? "left arm" : "right arm", body, {{side * 0.57f, 0.56f, 0}}}, {{arm.mesh(), painted}});
    }
    return body;
}

void addHead(Model& model, std::uint32_t body) {
    const Quat onAxle = turned(forward, 90);
    MeshBuilder trim;
    MeshBuilder lights;
    trim.segments(14)
        .color(rgb(graphite))
        .cylinder(0.14f, 0.24f)
        .at({0, 0.32f, -0.24f})
        .box({0.66f, 0.28f, 0.2f}, 0.09f);
    for (const float y : {0.22f, 0.31f, 0.4f}) trim.at({0, y, 0.3f}).box({0.3f, 0.04f, 0.05f});
    trim.color(rgb(orange)).at(up * 0.31f, onAxle).cylinder(0.16f, 0.98f, 0.04f);
    trim.color(rgb(steel)).at({0.44f, 0.62f, 0.03f}, turned(forward, 8)).cylinder(0.018f, 0.5f);
    lights.segments(10).at({0.475f, 0.89f, 0.03f}).sphere(0.055f).at(up * 0.31f, onAxle).cylinder(0.08f, 1);
    for (const float x : {-0.16f, 0.16f}) lights.at({x, 0.32f, -0.32f}).box({0.12f, 0.16f, 0.06f}, 0.025f);
    const std::uint32_t head =
        model.addPart({"head", body, {up * 0.8f}}, {{trim.mesh(), painted}, {lights.mesh(), lamp(glow, 3)}});
    model.addPart({.name = "helmet", .parent = head},
                  {{MeshBuilder{}.segments(28).at(up * 0.31f).box({0.84f, 0.52f, 0.62f}, 0.24f).mesh(), painted}});
}

} // namespace

Model robot() {
    Model model;
    model.addPart({.name = "chassis"}, {{chassis(), painted}});
    addTreads(model);
    addHead(model, addBody(model));
    return model;
}

} // namespace tisado::art
