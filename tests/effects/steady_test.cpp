#include <support/allocations.hpp>
#include <support/checks.hpp>
#include <support/scripted_platform.hpp>

#include <orrery/render/decal_marks.hpp>
#include <orrery/render/renderer.hpp>

namespace orrery::test {
namespace {

struct AllEffects : testing::TestWithParam<bool> {
    AllEffects() {
        assets.colorTables.add("grey", ColorTable::of({.saturation = 0}));
        assets.images.add("mark", Image{{4, 4}});
    }

    void describe(int step, bool withEffects) {
        const float x = 0.2f * static_cast<float>(step);
        frame.begin({96, 64});
        frame.time(step / 60.0);
        frame.camera({.position = {x, 3, 6}, .target = {x, 0, 0}});
        frame.exposure({.toneMapper = ToneMapper::agx});
        frame.light(Sun{});
        frame.heightFog({});
        frame.draw("cube", {.position = -up, .scale = {30, 2, 30}});
        if (!withEffects) return;
        frame.onLayers(2, [&] { frame.moving({right * 12.f}, [&] { frame.draw("cube", {{x, 0.5f, 0}}); }); });
        frame.bloom({});
        frame.flare({});
        frame.depthOfField({.aperture = 0.5f});
        frame.motionBlur();
        frame.colorGrading({"grey"});
        frame.decal({.roughness = 0.2f});
        frame.decal({.image = "mark"});
        trail.extend({x, 0, 1});
        trail.draw(frame);
    }

    ScriptedPlatform platform;
    Assets assets;
    Frame frame;
    SkidTrail trail;
};
INSTANTIATE_TEST_SUITE_P(ForwardAndDeferred, AllEffects, testing::Bool());

TEST_P(AllEffects, ThoseThatBeginInTheMiddleOfPlayLoadNothingAndThenAllocateNothing) {
    const GlLoader loader = [&](const char* name) { return platform.glFunction(name); };
    Renderer renderer = must(Renderer::create(loader, assets, {.scale = 0.75f, .deferred = GetParam()}));
    describe(0, false);
    must(renderer.render(frame));
    renderer.prepare();
    const std::size_t loads = ScriptedPlatform::glLoads();
    for (int step = 1; step < 8; ++step) {
        const AllocationCounter allocations;
        describe(step, true);
        must(renderer.render(frame));
        // The first frame of an effect makes its targets, and motion blur begins a frame after the others.
        if (step > 2) {
            EXPECT_EQ(allocations.count(), 0) << step;
        }
    }
    EXPECT_EQ(ScriptedPlatform::glLoads(), loads);
    const Pixel middle = renderer.readPicture().at(48, 32);
    EXPECT_GT(middle.r, 50);
    EXPECT_NEAR(middle.r, middle.b, 1);
}

} // namespace
} // namespace orrery::test
