// 300 small point lights in fog, and a spot light and two lanterns that cast shadows. F6 switches between forward and
// deferred shading, and F7 then shows the G-buffer.
#include <orrery/orrery.hpp>
using namespace orrery;

struct Lights : View<Rules> {
    Result<> load(Assets& assets) override {
        MeshBuilder hall;
        hall.at(up * -0.5f).box({80, 1, 80});
        for (int x = -5; x <= 5; ++x) {
            for (int z = -5; z <= 5; ++z) hall.at({x * 4, 1, z * 4}).cylinder(0.6f, 2.2f, 0.1f);
        }
        assets.models.add(
            "hall", Model::of(hall.mesh(), {.shading = Shading::physical, .color = white * 0.7f, .roughness = 0.4f}));
        assets.materials.add("bulb", {.shading = Shading::unlit});
        return {};
    }

    void draw(const Rules&, const World&, Frame& frame) override {
        frame.camera({.position = {7, 8, 22}, .target = {0, 0, 6}, .fovDegrees = 45});
        frame.light(Ambient{white * 0.01f, black});
        frame.fog({black, 20, 45});
        frame.background({black, black});
        frame.bloom({});
        frame.draw("hall", {});

        // The lanterns hang still, so their shadows are drawn once. The spot sweeps, so its own is drawn in each frame.
        for (const Vec3 place : {Vec3{6, 2.6f, 10}, Vec3{-6, 2.6f, 2}}) {
            frame.light(PointLight{.position = place, .color = rgb(0xffd8a0) * 1.8f, .range = 12, .shadows = true});
            drawBulb(frame, place, 0.35f, rgb(0xffd8a0));
        }
        frame.light(SpotLight{.position = {-9, 6, 15},
                              .direction = {1, -0.8f, -0.5f + 0.4f * std::sin(frame.seconds())},
                              .color = rgb(0xc0d8ff) * 2.5f,
                              .range = 24,
                              .shadows = true});

        Random random; // the same random numbers in every frame
        for (std::size_t i = 0; i < 300; ++i) {
            const Vec2 wander = exact::onCircle(frame.seconds() + static_cast<float>(i));
            const Vec3 place = random.inBox({{-20, 0.5f, -20}, {20, 1.2f, 20}}) + Vec3{wander.x, 0, wander.y};
            const Color color = std::array{rgb(0xff5030), rgb(0x30c0ff), rgb(0xffc040), rgb(0xa050ff)}[i % 4];
            frame.light(PointLight{place, color * 1.3f, 2.4f});
            drawBulb(frame, place, 0.14f, color);
        }
    }

    /// It casts no shadow, or it would shut its own light in.
    static void drawBulb(Frame& frame, Vec3 place, float size, Color color) {
        frame.draw("sphere", {.position = place, .scale = Vec3{size}},
                   {.material = "bulb", .tint = color * 8, .shadows = false});
    }
};

ORRERY_GAME("lights", Rules, Lights)
