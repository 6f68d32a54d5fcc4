// What shadows cost a frame while they are cached, and while they must be drawn again. The scene is a field of pillars.
#include "bench.hpp"

#include <orrery/core/random.hpp>
#include <orrery/platform/platform.hpp>
#include <orrery/render/renderer.hpp>

namespace bench {

using namespace orrery;

namespace {

constexpr Int2 shadowPixels{640, 360};

struct ShadowScene {
    const char* name;
    float sunDistance; ///< 0 for lamps in place of the sun
    int lamps;
};

/// Of a scene's shadows.
enum class ShadowState : std::uint8_t { off, cached, drawn };

World fieldOfPillars(std::size_t n) {
    World world;
    Random random{1};
    world.spawn(Transform{.position = up * -0.5f, .scale = {400, 1, 400}}, Renderable{"cube"});
    for (std::size_t i = 0; i < n; ++i)
        world.spawn(Transform{.position = random.inBox({{-100, 1, -200}, {100, 1, 0}}), .scale = {0.5f, 2, 0.5f}},
                    Renderable{"cube"});
    world.beginTick();
    return world;
}

/// `sway` moves the lights.
void describeShadows(Frame& frame, const World& world, const ShadowScene& scene, bool shadows, float sway) {
    frame.begin(shadowPixels);
    frame.camera({.position = {0, 6, 4}, .target = {0, 0, -20}});
    frame.draw(world);
    if (scene.sunDistance > 0)
        frame.light(Sun{.direction = {0.8f + sway, -0.6f, 0.3f}, .shadowDistance = shadows ? scene.sunDistance : 0});
    for (int i = 0; i < scene.lamps; ++i)
        frame.light(PointLight{.position = Vec3{i % 2 * 16 - 8, 3, i / 2 * -12 - 12} + sway, .shadows = shadows});
}

} // namespace

Result<Report> shadows(std::vector<std::size_t> sizes) {
    if (sizes.empty()) sizes = {5000};
    const Result<std::unique_ptr<Platform>> platform = openHeadless(shadowPixels);
    if (!platform) return fail(platform.error());
    const Assets assets;
    Frame frame;
    Report report;
    for (const std::size_t n : sizes) {
        const World world = fieldOfPillars(n);
        for (const ShadowScene scene : {ShadowScene{"sun-30", 30, 0}, {"sun-200", 200, 0}, {"8-point-lights", 0, 8}}) {
            Result<Renderer> renderer = Renderer::create(
                [&](const char* name) { return (*platform)->glFunction(name); }, assets, {.samples = 1});
            if (!renderer) return fail(renderer.error());
            for (const auto& [name, state] : {std::pair{"no-shadows", ShadowState::off},
                                              {"cached", ShadowState::cached},
                                              {"drawn", ShadowState::drawn}}) {
                float sway = 0;
                Result<> rendered;
                std::vector<double> times;
                const auto step = [&, state = state] {
                    if (state == ShadowState::drawn) sway = 0.01f - sway;
                    describeShadows(frame, world, scene, state != ShadowState::off, sway);
                    rendered = renderer->render(frame);
                    renderer->finish();
                };
                sample(step, times);
                if (!rendered) return fail(rendered.error());
                const RenderStats& stats = renderer->stats();
                report.rows.push_back({scene.name,
                                       n,
                                       name,
                                       median(times),
                                       {{"draw_calls", stats.drawCalls},
                                        {"tiles_drawn", stats.shadowTilesDrawn},
                                        {"tiles_cached", stats.shadowTilesCached}}});
            }
        }
    }
    return report;
}

} // namespace bench
