#include "space.hpp"

#include "palettes.hpp"

#include <orrery/assets/noise.hpp>
#include <orrery/assets/star_field.hpp>

namespace tisado {

using namespace orrery;

namespace {

constexpr float skyRadius = 1500;

Id named(std::string_view kind, std::size_t palette) {
    return Id::of(ShortText{kind, " ", palette});
}

Vec3 vectorOf(Color color) {
    return {color.r, color.g, color.b};
}

/// Two clouds and their cores. Every level has these, turned its own way and in its own colours.
Color gasTowards(Vec3 direction) {
    const float swirl = noise(direction * 2.1f, 2, 1);
    const float detail = noise(direction * 3.f + 1.4f * swirl, 5);
    const float gas = glm::smoothstep(0.3f, 0.82f, detail);
    const float kind = glm::smoothstep(0.36f, 0.64f, swirl);
    const float amount = 0.035f + 0.8f * gas * gas;
    return {amount * (1 - kind), amount * kind, 0.7f * gas * gas * gas * gas * gas * gas};
}

/// Of the sky as the sphere's mesh wears it.
Image paintGas() {
    return Image::of({896, 448}, [](Vec2 at) {
        const Vec2 down = exact::onCircle(pi * at.y);
        const Vec2 round = exact::onCircle(2 * pi * at.x) * down.y;
        return gasTowards({round.y, down.x, round.x});
    });
}

/// A mirror ball on the pipe, under that sky.
Image paintSphereMap(const Palette& palette) {
    constexpr int side = 48;
    Image image{{side, side}};
    for (int i = 0; i < side * side; ++i) {
        const Vec2 at = (Vec2{i % side, side - 1 - i / side} + 0.5f) * (2.f / side) - 1.f;
        const Vec3 way =
            glm::reflect(forward, glm::normalize(Vec3{at, std::sqrt(std::max(1 - glm::dot(at, at), 0.f))}));
        const Color gas = gasTowards(way);
        const float rim = glm::smoothstep(0.45f, 1.f, glm::dot(at, at));
        const Vec3 sky = (vectorOf(rgb(palette.clouds[0])) * gas.r + vectorOf(rgb(palette.clouds[1])) * gas.g) * 5.f +
                         gas.b + 0.5f * rim;
        const Vec3 light =
            glm::mix(vectorOf(rgb(palette.pipe)) * 0.4f * rim, sky, glm::smoothstep(-0.25f, -0.1f, way.y));
        image.at(i % side, i / side) = Pixel::of({light.r, light.g, light.b});
    }
    return image;
}

void drawSky(const Stage& stage, Vec3 eye, Frame& frame) {
    const auto number = static_cast<float>(stage.level());
    const std::size_t palette = paletteIndex(stage.level());
    const Transform around{
        eye, stage.fromPipe.rotation * exact::fromEulerAngles({number * 2.4f, 0.3f * std::sin(number), number}),
        Vec3{skyRadius}};
    frame.draw("sky", around, {.material = named("sky", palette), .shadows = false});
    frame.draw("fixed-stars", around, {.offset = {.scale = Vec3{0.95f}}, .shadows = false});

    const Vec3 way =
        stage.fromPipe.rotation * glm::normalize(Vec3{exact::onCircle(0.5f + (number - 1) * 2.4f) * 0.5f, -1});
    const Quat tilt = exact::lookAlong(way, stage.fromPipe.rotation * up) *
                      exact::fromEulerAngles({.roll = 0.5f * std::sin(number * 2)}) * exact::angleAxis(0.35f, right);
    const std::array<PartPose, 2> parts{
        {{.part = "globe", .material = named("planet", palette)}, {.part = "rings", .visible = palette % 3 != 1}}};
    frame.draw("planet", {eye + way * 1050.f, tilt, Vec3{palette % 3 == 1 ? 230.f : 135.f}},
               {.tint = rgb(palettes[palette].planet) * 0.85f, .parts = parts, .shadows = false});
}

void drawLights(const Stage& stage, const Feel& feel, Vec3 top, Frame& frame) {
    // The sun goes round with the camera, so that no side of the pipe is the dark one.
    const Palette& palette = paletteOf(stage.level());
    frame.light(Sun{.direction = forward * 0.55f - top + glm::cross(forward, top) * 0.35f,
                    .color = rgb(0xfff2e4) * 0.95f,
                    .shadowDistance = 60});
    const Color ambient = mix(rgb(palette.clouds[0]), white, 0.3f) * 0.42f;
    frame.light(Ambient{ambient, ambient});

    const Robot& robot = stage.robot;
    const auto addSpot = [&](Vec3 from, Vec3 to, Color color, float range, float degrees) {
        frame.light(SpotLight{from, to - from, color, range, range / 2, degrees * 0.55f, degrees});
    };
    if (feel.secondsWrecked == 0)
        addSpot(stage.place(0.9, robot.angle, robot.height() + 2.2f).position, stage.place(13, robot.angle, 0).position,
                rgb(0xfff0d0) * 2.6f, 42, 16);

    const float ahead = 26 + 10 * std::sin(feel.sceneSeconds * 0.7f);
    const float angle = robot.angle + 1.1f * std::sin(feel.sceneSeconds * 1.1f);
    addSpot(stage.place(ahead - 5, angle, 12).position, stage.place(ahead, angle, 0).position,
            mix(rgb(palette.clouds[1]), white, 0.15f) * 7, 30, 24);
}

} // namespace

void loadSpace(Assets& assets) {
    assets.models.add("sky", Model::of(MeshBuilder{}.segments(48).sphere(1).mesh()));
    assets.models.add("fixed-stars", starField(1100, 1));
    assets.images.add("gas", paintGas());
    for (std::size_t i = 0; i < palettes.size(); ++i) {
        const Palette& palette = palettes[i];
        assets.materials.add(named("sky", i), {.shading = Shading::unlit,
                                               .texture = "gas",
                                               .emissive = rgb(palette.clouds[0]),
                                               .twoSided = true,
                                               .shader = "nebula",
                                               .values = {vectorOf(rgb(palette.clouds[1])), 0}});
        assets.materials.add(
            named("planet", i),
            {.shading = Shading::unlit, .shader = "haze", .values = {vectorOf(rgb(palette.planet)), 0}});
        assets.images.add(named("mirror ball", i), paintSphereMap(palette));
        assets.materials.add(named("chrome", i), {.color = rgb(0x8890a0),
                                                  .specular = 1.2f,
                                                  .shininess = 70,
                                                  .mirror = 0.9f,
                                                  .reflection = Reflection::sphereMap,
                                                  .sphereMap = named("mirror ball", i)});
    }
}

Id chromeOf(int level) {
    return named("chrome", paletteIndex(level));
}

void drawSpace(const Stage& stage, const Feel& feel, const Camera& camera, Frame& frame) {
    drawSky(stage, camera.position, frame);
    drawLights(stage, feel, camera.top, frame);

    // Their time is the distance, so each goes at its own part of the robot's speed. It starts again under each flash.
    const Color star = mix(rgb(0xc8dcff), boostColor * 4, feel.boost * 0.6f);
    frame.draw(
        Particles{.kind = Particles::Kind::field,
                  .count = 900,
                  .seconds = stage.sinceRing(),
                  .area = {{-50, -50, -130}, {50, 50, 20}},
                  .velocity = -forward * 1.3f,
                  .variety = 0.75f,
                  .look = {.size = {0.16f},
                           .color = {star},
                           .streakSeconds = feel.speed * (0.045f + 0.06f * feel.boost) * (1 - 0.8f * feel.panic)}});
}

} // namespace tisado
