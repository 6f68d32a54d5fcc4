// What the droid runs on, jumps over and picks up.
#include "art.hpp"

#include <array>

namespace droid_runner::art {

using namespace orrery;
using namespace palette;

namespace {

Model crate() {
    MeshBuilder frame = builder();
    frame.color(amber);
    constexpr float edge = 0.495f - 0.12f / 2;
    for (const float a : {-edge, edge}) {
        for (const float b : {-edge, edge})
            frame.at({a, 0, b})
                .box({0.12f, 0.9f, 0.12f})
                .at({0, a, b})
                .box({0.9f, 0.12f, 0.12f})
                .at({a, b, 0})
                .box({0.12f, 0.12f, 0.9f});
    }
    frame.color(amber * 0.85f).at({0, 0, 0.455f}, tilted(45)).box({1.1f, 0.11f, 0.06f}, 0.015f);
    frame.color(slate);
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side{corner & 1, (corner >> 1) & 1, corner >> 2};
        frame.at((side - 0.5f) * 0.81f).box(Vec3{0.2f}, 0.03f);
    }

    Model model{.images = {crateTexture(128)}};
    model.addPart({.name = "crate"}, {{builder().box({0.93f, 0.96f, 0.93f}).mesh(), matte, 0}, {frame.mesh(), gloss}});
    return model;
}

/// Two columns of the walkway, whose top is at y = 0.
Model deck() {
    const Mesh plates = builder().at({0, 0, 0}, exact::angleAxis(-pi / 2, right)).quad({2, 2}).mesh();

    MeshBuilder beams = builder(8);
    beams.color(ink).at({0, -0.09f, 1.04f}).box({2, 0.2f, 0.1f});
    const std::vector<Vec2> stripe{{-0.14f, -0.07f}, {0.06f, -0.07f}, {0.18f, 0.07f}, {-0.02f, 0.07f}};
    for (int i = 0; i < 5; ++i)
        beams.color(gold * 0.8f).at({-0.8f + 0.4f * static_cast<float>(i), -0.09f, 1.09f}).prism(stripe, 0.01f);
    beams.color(slate * 0.45f).at({0, -4.15f, 0.85f}).box({2, 8, 0.1f});
    beams.color(slate * 0.9f).at({-1, -4.18f, 0.95f}).box({0.16f, 8, 0.14f}, 0.03f);
    beams.at({0, -0.56f, 0.95f}, facingRight).cylinder(0.06f, 2);

    // A low rail at the back, which sets the walkway off from the hall.
    beams.color(slate).at({0, 0.04f, -1.02f}).box({2, 0.12f, 0.08f});
    beams.at({-1, 0.28f, -1.02f}).cylinder(0.022f, 0.5f).at({0, 0.52f, -1.02f}, facingRight).cylinder(0.022f, 2);

    const Mesh strip = builder().color(rgb(0x59e6e0)).at({0, -0.33f, 0.91f}).box({1.1f, 0.035f, 0.03f}).mesh();
    Model model{.images = {deckTexture()}};
    model.addPart({.name = "deck"},
                  {{plates, {.specular = 0.15f, .shininess = 16}, 0}, {beams.mesh(), matte}, {strip, lamp}});
    return model;
}

/// A bolt of lightning.
Model bolt() {
    const std::vector<Vec2> half{{-0.125f, -0.035f}, {0.03f, -0.035f}, {0.06f, 0.21f}};
    const Mesh mesh = builder().color(gold).prism(half, 0.06f).at({0, 0, 0}, tilted(180)).prism(half, 0.058f).mesh();
    return Model::of(mesh, {.emissive = rgb(0xffb818) * 1.1f, .specular = 0.8f});
}

Model shield() {
    MeshBuilder caps = builder().color(cream);
    for (const float end : {-0.17f, 0.17f}) caps.at({0, end, 0}).cylinder(0.135f, 0.08f, 0.025f);
    caps.at({0, 0.23f, 0}).cylinder(0.05f, 0.06f, 0.012f);

    Model model;
    model.addPart({.name = "cell"},
                  {{caps.mesh(), gloss}, {builder().color(blue).cylinder(0.115f, 0.28f).mesh(), lamp}});
    model.addPart({.name = "ring"}, {{builder(24).color(rgb(0xb8f0ff)).torus(0.33f, 0.014f).mesh(), lamp}});
    return model;
}

/// Bright at the rim and clear in the middle, as seen from the camera's side.
Model bubble() {
    Mesh mesh = builder(32).at({0, 0, 0}, facingCamera).sphere(1).mesh();
    for (Vertex& vertex : mesh.vertices) {
        const float rim = 1 - std::abs(vertex.normal.z);
        vertex.color = white.faded(0.1f + 0.9f * rim * rim);
    }
    return Model::of(mesh, {.shading = Shading::unlit, .blend = Blend::additive});
}

void addExitSign(MeshBuilder& mesh, Vec3 center) {
    struct Stroke {
        float x, y, length, degrees;
    };
    constexpr std::array<Stroke, 9> strokes{{{-0.5f, 0, 0.3f, 90},
                                             {-0.42f, 0.122f, 0.2f, 0},
                                             {-0.43f, 0, 0.17f, 0},
                                             {-0.42f, -0.122f, 0.2f, 0},
                                             {-0.12f, 0, 0.33f, 56},
                                             {-0.12f, 0, 0.33f, -56},
                                             {0.14f, 0, 0.3f, 90},
                                             {0.39f, 0, 0.3f, 90},
                                             {0.39f, 0.122f, 0.26f, 0}}};
    for (const Stroke& s : strokes) mesh.at(center + Vec3{s.x, s.y, 0}, tilted(s.degrees)).quad({s.length, 0.056f});
}

/// A doorway at the back of the walkway, and a finish line across it.
Model exitDoor() {
    MeshBuilder frame = builder();
    frame.color(steel);
    for (const float side : {-0.86f, 0.86f}) frame.at({side, 1.05f, -0.85f}).box({0.3f, 2.1f, 0.5f}, 0.06f);
    frame.at({0, 2.15f, -0.85f}).box({2.2f, 0.3f, 0.56f}, 0.06f);
    frame.color(ink).at({0, 2.58f, -0.75f}).box({1.45f, 0.54f, 0.2f}, 0.05f);
    for (int square = 0; square < 16; ++square) {
        const Int2 cell{square % 2, square / 2};
        frame.color((cell.x + cell.y) % 2 == 0 ? cream : ink);
        frame.at({-0.1f + 0.2f * static_cast<float>(cell.x), 0.004f, -0.5f + 0.2f * static_cast<float>(cell.y)})
            .box({0.2f, 0.008f, 0.2f});
    }

    Mesh daylight = builder().at({0, 1, -0.9f}).quad({1.5f, 2.05f}).mesh();
    for (Vertex& vertex : daylight.vertices) vertex.color = vertex.position.y < 1 ? rgb(0x0c4030) : rgb(0x58b890);
    MeshBuilder lights = builder().add(daylight).color(rgb(0x8dff70));
    addExitSign(lights, {0, 2.58f, -0.64f});
    for (const float side : {-0.86f, 0.86f}) lights.at({side, 1.05f, -0.595f}).quad({0.06f, 1.6f});

    Model model;
    model.addPart({.name = "exit"}, {{frame.mesh(), gloss}, {lights.mesh(), lamp}});
    return model;
}

} // namespace

Named<Model> props() {
    return {{"crate", crate()},   {"deck", deck()},     {"bolt", bolt()},
            {"shield", shield()}, {"bubble", bubble()}, {"exit", exitDoor()}};
}

} // namespace droid_runner::art
