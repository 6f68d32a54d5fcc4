// The droid and the guard. Both face +x. Each part's origin is its joint, for the view to turn it about.
#include "art.hpp"

namespace droid_runner::art {

using namespace orrery;
using namespace palette;

namespace {

Mesh droidBody() {
    MeshBuilder mesh = builder();
    mesh.color(green).at({0, 0.115f, 0}).box({0.26f, 0.23f, 0.28f}, 0.07f);
    mesh.color(ink).at({0, 0, 0}).box({0.19f, 0.08f, 0.22f}, 0.03f);
    mesh.at({0, 0.24f, 0}).cylinder(0.06f, 0.06f);
    mesh.color(cream).at({0.115f, 0.125f, 0}).box({0.06f, 0.14f, 0.17f}, 0.028f);
    mesh.at({-0.165f, 0.13f, 0}).box({0.11f, 0.19f, 0.21f}, 0.035f);
    mesh.color(slate);
    for (const float side : {-1.f, 1.f}) mesh.at({-0.18f, 0.02f, side * 0.055f}).cone(0.045f, 0.028f, 0.06f);
    return mesh.mesh();
}

Mesh droidHead() {
    MeshBuilder mesh = builder();
    mesh.color(green).at({0.01f, 0.14f, 0}).box({0.36f, 0.29f, 0.39f}, 0.09f);
    mesh.color(ink).at({0.135f, 0.135f, 0}).box({0.14f, 0.19f, 0.32f}, 0.06f);
    for (const float side : {-1.f, 1.f}) {
        mesh.color(cream).at({-0.02f, 0.135f, side * 0.2f}, facingCamera).cylinder(0.075f, 0.05f, 0.018f);
        mesh.color(slate).at({-0.02f, 0.135f, side * 0.222f}, facingCamera).cylinder(0.035f, 0.02f);
    }
    return mesh.mesh();
}

Model droid() {
    Model model;
    const Color light = rgb(0xd8fff0);
    const Mesh core = builder().color(light).at({0.145f, 0.13f, 0}, facingRight).cylinder(0.032f, 0.012f).mesh();
    const auto body =
        model.addPart({.name = "body", .transform = {{0, 0.24f, 0}}}, {{droidBody(), gloss}, {core, lamp}});
    const auto head =
        model.addPart({.name = "head", .parent = body, .transform = {{0, 0.245f, 0}}}, {{droidHead(), gloss}});

    MeshBuilder eyes = builder(12).color(light);
    for (const float side : {-1.f, 1.f})
        eyes.at({0, 0, side * 0.068f}, noRotation, {0.5f, 1, 1}).capsule(0.03f, 0.105f);
    model.addPart({.name = "eyes", .parent = head, .transform = {{0.2f, 0.14f, 0}}}, {{eyes.mesh(), lamp}});

    const Mesh rod = builder(8).color(steel).at({0, 0.055f, 0}).cylinder(0.011f, 0.12f).mesh();
    const Mesh tip = builder(12).color(gold).at({0, 0.125f, 0}).sphere(0.03f).mesh();
    model.addPart({.name = "antenna", .parent = head, .transform = {{-0.05f, 0.275f, 0}}}, {{rod, gloss}, {tip, lamp}});

    MeshBuilder arm = builder(12);
    arm.color(cream).sphere(0.052f).color(slate).at({0, -0.06f, 0}).capsule(0.026f, 0.14f);
    arm.color(green)
        .at({0.05f, -0.12f, 0}, facingRight)
        .capsule(0.042f, 0.15f)
        .color(cream)
        .at({0.125f, -0.12f, 0})
        .sphere(0.042f);
    MeshBuilder leg = builder(12);
    leg.color(slate)
        .at({0, -0.08f, 0})
        .capsule(0.032f, 0.2f)
        .color(green)
        .at({0.025f, -0.18f, 0})
        .box({0.17f, 0.1f, 0.105f}, 0.04f);
    leg.color(cream).at({0.028f, -0.226f, 0}).box({0.185f, 0.028f, 0.115f}, 0.012f);

    const auto addPair = [&](const std::string& name, const MeshBuilder& limb, Vec3 joint) {
        Model::Part other = model.parts[model.addPart({"right " + name, body, {joint}}, {{limb.mesh(), gloss}})];
        other.name = "left " + name;
        other.transform.position.z *= -1;
        model.parts.push_back(other);
    };
    addPair("arm", arm, {0, 0.17f, 0.175f});
    addPair("leg", leg, {0, 0, 0.075f});
    return model;
}

Mesh guardHull() {
    MeshBuilder mesh = builder(20);
    mesh.color(red).at({0, 0.035f, 0}).dome(0.215f).at({0, -0.125f, 0}).cone(0.1f, 0.205f, 0.14f);
    mesh.color(ink).at({0, -0.01f, 0}).cylinder(0.2f, 0.11f).at({0, -0.215f, 0}).cone(0.085f, 0.06f, 0.05f);
    mesh.at({0.13f, 0.055f, 0}).box({0.18f, 0.15f, 0.27f}, 0.05f).at({0, 0.245f, 0}).cylinder(0.06f, 0.03f);
    for (const float side : {-1.f, 1.f}) {
        const Quat scowl = exact::angleAxis(radians(-24 * side), right);
        mesh.color(red).at({0.17f, 0.122f, side * 0.075f}, scowl).box({0.14f, 0.045f, 0.17f}, 0.015f);
        mesh.at({0, -0.05f, side * 0.215f}).sphere(0.068f);
        mesh.color(ink).at({0.07f, -0.11f, side * 0.225f}, tilted(-115)).cylinder(0.034f, 0.14f);
        mesh.color(cream).at({0.19f, -0.165f, side * 0.225f}, tilted(-115)).cone(0.042f, 0, 0.14f);
    }
    return mesh.mesh();
}

/// It stands behind the guard, so that the outline is spiky from the side whichever way the guard faces.
Mesh saw() {
    MeshBuilder mesh = builder(20);
    mesh.color(slate).at({0, 0, 0}, facingCamera).cylinder(0.275f, 0.03f);
    constexpr int teeth = 10;
    const std::vector<Vec2> tooth{{-0.085f, 0.24f}, {0.075f, 0.24f}, {0.055f, 0.385f}};
    for (int i = 0; i < teeth; ++i)
        mesh.color(cream).at({0, 0, 0}, tilted(360.f * static_cast<float>(i) / teeth)).prism(tooth, 0.02f);
    return mesh.mesh();
}

Model guard() {
    MeshBuilder lights = builder(12).color(rgb(0xffe9a0));
    for (const float side : {-1.f, 1.f})
        lights.at({0.215f, 0.052f, side * 0.062f}, noRotation, {0.4f, 0.8f, 1.1f}).sphere(0.042f);
    lights.color(rgb(0xff6a4a)).at({0, 0.26f, 0}).dome(0.05f).at({0, -0.29f, 0}).cone(0, 0.055f, 0.11f);

    Model model;
    model.addPart({.name = "hull"}, {{guardHull(), gloss}, {lights.mesh(), lamp}});
    model.addPart({.name = "saw", .transform = {{0, 0, -0.12f}}}, {{saw(), gloss}});
    return model;
}

} // namespace

Named<Model> characters() {
    return {{"droid", droid()}, {"guard", guard()}};
}

} // namespace droid_runner::art
