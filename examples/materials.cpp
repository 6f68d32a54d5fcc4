// Materials under a generated sky. The back row is PBR plastic from smooth to rough, and the next is gold. The third
// has the layers: car paint, velvet, a soap bubble, brushed steel, and solid and frosted glass. The front row has
// Blinn-Phong, alpha blending, a mirror that uses a reflection probe, an emissive material, a custom shader, and a
// tiled map.
#include <orrery/orrery.hpp>
using namespace orrery;

struct Materials : View<Rules> {
    Result<> load(Assets& assets) override {
        assets.skies.add("day", Sky::daylight({}));
        assets.models.add("ball", Model::of(MeshBuilder{}.segments(48).sphere(0.5f).mesh()));
        assets.shaders.add("stripes", {R"(
            void shade(inout Surface surface) {
                surface.color.rgb *= smoothstep(-0.1, 0.1, sin(surface.uv.y * values.x + seconds * 3.0));
            })"});

        const auto add = [&](const Material& material) {
            balls.push_back(Id::of(concat("ball ", balls.size())));
            assets.materials.add(balls.back(), material);
        };
        for (const float metallic : {0.f, 1.f}) {
            for (const float roughness : {0.05f, 0.2f, 0.35f, 0.5f, 0.7f, 0.9f})
                add({.shading = Shading::physical,
                     .color = rgb(metallic > 0 ? 0xffd070 : 0xd02830),
                     .metallic = metallic,
                     .roughness = roughness});
        }
        constexpr Shading pbr = Shading::physical;
        add({.shading = pbr, .color = rgb(0x1040c0), .metallic = 0.8f, .clearcoat = {.strength = 1}});
        add({.shading = pbr, .color = rgb(0x300828), .roughness = 1, .sheen = {rgb(0xff80d0), 0.5f}});
        add({.shading = pbr,
             .roughness = 0,
             .ior = 1,
             .transmission = {.strength = 1},
             .iridescence = {.strength = 1, .ior = 1.6f},
             .twoSided = true});
        add({.shading = pbr, .color = rgb(0xd0d4d8), .metallic = 1, .roughness = 0.15f, .anisotropy = {0.7f, pi / 2}});
        add({.shading = pbr,
             .roughness = 0,
             .transmission = {
                 .strength = 1, .thickness = 1, .attenuationColor = rgb(0xffc060), .attenuationDistance = 1}});
        add({.shading = pbr,
             .color = rgb(0xc0ffe8),
             .roughness = 0.4f,
             .transmission = {.strength = 1, .thickness = 1}});

        add({.color = rgb(0x2880e0), .specular = 0.8f, .shininess = 60});
        add({.color = rgb(0x80ffd0).faded(0.4f), .mirror = 0.3f, .blend = Blend::alpha});
        add({.color = black, .mirror = 0.9f, .reflection = Reflection::live});
        add({.shading = Shading::unlit, .color = rgb(0xff8030) * 4});
        add({.shader = "stripes", .values = {40, 0, 0, 0}});

        assets.images.add(
            "check", Image::of({2, 2}, [](Vec2 at) { return white * ((at.x < 0.5f) == (at.y < 0.5f) ? 0.5f : 0.2f); }));
        Material checked{.shading = pbr, .texture = "check", .roughness = 0.8f, .pixelated = true};
        checked.placements[MaterialMap::color].scale = {12, 8};
        add(checked);
        return {};
    }

    static Vec3 placeOf(std::size_t ball) {
        const std::size_t row = ball / 6;
        return Vec3{static_cast<float>(ball % 6) - 2.5f, 0, static_cast<float>(row) - 1.5f} * 1.4f;
    }

    void draw(const Rules&, const World&, Frame& frame) override {
        frame.camera({.position = {std::sin(frame.seconds() / 2), 5.8f, 7.6f},
                      .target = {0, -0.3f, 0.35f},
                      .fovDegrees = 38,
                      .minAspect = 1.7f});
        frame.sky("day");
        frame.light(Sun{.shadowDistance = 15});
        frame.probe({placeOf(20)});
        frame.bloom({});
        frame.draw("cube", {.position = up * -0.6f, .scale = {9, 0.2f, 6}}, {.material = balls.back()});
        for (std::size_t i = 0; i < balls.size(); ++i) frame.draw("ball", {placeOf(i)}, {.material = balls[i]});
    }

    std::vector<Id> balls;
};

ORRERY_GAME("materials", Rules, Materials)
