#include "blocks.hpp"

#include <render/shadows/cascades.hpp>

#include <orrery/core/random.hpp>

namespace orrery::test {
namespace {

struct Sunlight : Blocks {
    Sun sun{.direction = {0.5f, -1, 0.3f}, .color = white, .shadowDistance = 30};

    Sunlight() { makeRenderer({.samples = 1, .shadowMapSize = 512}); }

    std::function<void(bool)> shine() {
        return [this](bool shadows) {
            Sun shown = sun;
            if (!shadows) shown.shadowDistance = 0;
            frame.light(shown);
        };
    }

    Verdict judged(float margin = 0.03f) { return judge(shine(), {-sun.direction, 0}, margin); }

    /// Slabs in the air, each twice as large and as far as the last.
    void addAvenue() {
        for (const float far : {3.f, 6.f, 12.f, 25.f, 50.f, 100.f, 190.f})
            boxes.push_back(Box::around({-0.2f * far, 0.3f * far + 2, -far}, Vec3{0.4f, 0.01f, 0.4f} * far));
        camera = {.position = {0, 2, 0}, .target = {0, 1, -10}};
    }

    /// In the middle of the picture.
    Pixel middle() { return lit(shine()).at(80, 60); }
};

using SunEverywhere = Sunlight;
ORRERY_ON_EVERY_VARIANT(SunEverywhere);
ORRERY_ON_BOTH_PIPELINES(Sunlight);

TEST_P(SunEverywhere, ShadowsAreTrueFromTheCamerasFeetToTheLastCascade) {
    addAvenue();
    sun.shadowDistance = 450;
    EXPECT_TRUE(isTrue(judged(0.06f)));
    EXPECT_EQ(renderer->stats().shadowTilesDrawn, 4);
}

TEST_P(Sunlight, CascadesKeepANearShadowThatOneMapLoses) {
    sun.shadowDistance = 400;
    boxes.push_back(Box::around({-0.5f, 1, -0.3f}, {0.8f, 0.05f, 0.8f}));
    camera = {.position = {0, 2, 3}};
    EXPECT_TRUE(shows(middle(), black, 24));
    makeRenderer({.samples = 1, .shadowMapSize = 512, .shadowCascades = 1});
    EXPECT_GT(middle().g, 128);
}

TEST_P(Sunlight, AShortDistanceOrLowQualityTakesOneMap) {
    const auto maps = [&](float distance, Quality quality) {
        RenderOptions options = RenderOptions::of(quality);
        options.shadowMapSize = 32;
        makeRenderer(options);
        sun.shadowDistance = distance;
        middle();
        return renderer->stats().shadowTilesDrawn;
    };
    EXPECT_EQ(maps(40, Quality::high), 1);
    EXPECT_EQ(maps(95, Quality::high), 3);
    EXPECT_EQ(maps(never, Quality::medium), 2);
    EXPECT_EQ(maps(400, Quality::low), 1);
}

TEST_P(Sunlight, NoFilterLeavesAcneAtAnyHeightOfTheSun) {
    boxes.push_back({{-2, 0, -2}, {2, 3, 2}});
    camera = {.position = {2, 7, 9}};
    sun.shadowDistance = 100;
    sun.color = white * 2;
    for (const int taps : {1, 4, 9}) {
        makeRenderer({.samples = 1, .shadowMapSize = 1024, .shadowTaps = taps, .shadowCascades = 2});
        for (const float height : {0.25f, 1.f, 8.f}) {
            sun.direction = {-1, -height, 0.8f};
            const Verdict verdict = judged(0.04f / std::min(height, 1.f));
            EXPECT_EQ(verdict.acne, 0) << taps << " taps, at " << height;
            EXPECT_GT(verdict.bright, 500);
        }
    }
}

TEST_P(Sunlight, AClosedRoomIsDarkRightIntoItsCorners) {
    constexpr float thickness = 0.2f;
    const Box room{{-3, 0, -3}, {3, 3, 3}};
    for (int side = 0; side < 6; ++side) {
        Box slab = room.grown(thickness);
        (side < 3 ? slab.max : slab.min)[side % 3] = (side < 3 ? room.min : room.max)[side % 3];
        boxes.push_back(slab);
    }
    sun.shadowDistance = 10;
    for (const Vec3 corner : {Vec3{3, 1.5f, 3}, Vec3{-3, 1.5f, -3}, Vec3{3, 1.5f, -3}}) {
        camera = {.position = {0, 1.5f, 0}, .target = corner};
        EXPECT_TRUE(litArea(lit(shine())).empty());
    }
}

TEST_P(Sunlight, ARoofWithNoThicknessShadesFromEitherSide) {
    for (const float facing : {1.f, -1.f}) {
        camera = {.position = {0, 0.3f, 1}};
        const auto roofed = [&](bool) {
            frame.light(Sun{.direction = sun.direction, .color = white, .shadowDistance = 10});
            frame.draw("quad", {up * 0.4f, exact::lookAlong(up * facing), Vec3{6}});
        };
        EXPECT_TRUE(shows(lit(roofed).at(80, 60), black));
    }
}

// One end of it is far nearer to the sun than the map's own sphere, and the other is below the floor.
TEST_P(Sunlight, ATallSlopingRoofDoesNotSinkIntoTheFloor) {
    sun = {.direction = -up, .color = white, .shadowDistance = 10};
    camera = {.position = {0, 1, 1}};
    const auto roofed = [&](bool) {
        frame.light(sun);
        frame.draw("quad", {up * 5.f, exact::lookAlong({1, 1, 0}), Vec3{600}});
    };
    EXPECT_TRUE(shows(lit(roofed).at(80, 60), black));
}

TEST_P(Sunlight, ACasterAnyDistanceTowardsTheSunIsKept) {
    for (const float distance : {100.f, 1e5f}) {
        boxes = {ground, Box::around(-sun.direction * distance, Vec3{4})};
        EXPECT_TRUE(shows(middle(), black)) << distance;
    }
}

TEST_P(Sunlight, FarShadowsDarkenACaveBeyondTheShadowDistance) {
    boxes.push_back({{-60, 40, -260}, {40, 45, -150}});
    camera = {.position = {0, 30, 0}, .target = {0, 0, -200}};
    for (const int cascades : {1, 4}) {
        makeRenderer({.samples = 1, .shadowMapSize = 256, .shadowCascades = cascades});
        sun.farShadowDistance = 0;
        EXPECT_GT(middle().g, 128);
        sun.farShadowDistance = never;
        EXPECT_TRUE(shows(middle(), black));

        camera.position.z -= 1;
        camera.target.x += 5;
        middle();
        EXPECT_EQ(renderer->stats().shadowTilesCached, 1); // the far one
    }
}

TEST_P(Sunlight, UnderAWideRoofLightNeverShowsBetweenCascadesAndFadesInAtTheEnd) {
    sun = {.direction = -up, .color = white * 0.8f, .shadowDistance = 170};
    boxes.push_back(ground.moved(up * 200.f));
    camera = {.position = {0, 10, 0}, .target = {0, 0, -20}};
    const Image near = lit(shine());
    for (int y = 20; y < size.y; ++y) EXPECT_EQ(near.at(80, y).g, 0) << y; // as far as 130

    camera = {.position = {0, 150, 0}, .target = {0, 0, -300}, .farDistance = 900};
    const Image far = lit(shine());
    const Color full = white * 0.4f;
    EXPECT_TRUE(shows(far.at(80, 49), full)); // at 397
    int between = 0;
    for (int y = 50; y < size.y; ++y) {
        EXPECT_LE(far.at(80, y).g, far.at(80, y - 1).g + 1) << y; // the picture is dithered by one step
        between += far.at(80, y).g > 0 && far.at(80, y).g < Pixel::of(full).g - 4 ? 1 : 0;
    }
    EXPECT_GE(between, 2);
}

TEST_P(Sunlight, AnOrthographicCameraHasCascadesToo) {
    boxes.push_back({{-2, 0, -2}, {1, 3, 1}});
    camera = {.position = {60, 70, 60}, .orthographicHeight = 12};
    sun.shadowDistance = 200;
    EXPECT_TRUE(isTrue(judged(0.05f)));
    EXPECT_EQ(renderer->stats().shadowTilesDrawn, 4);
}

TEST_P(Sunlight, AMirrorAndAProbeShowShadowsThatAreBehindTheCamera) {
    assets.materials.add("chrome", {.color = black, .specular = 0, .mirror = 1, .reflection = Reflection::live});
    sun.shadowDistance = 20;
    sun.direction = -up;
    camera = {.position = {0, 6, 2}, .target = {0, 5, 0}, .fovDegrees = 10};
    const Transform facingBack{{0, 5, 0}, noRotation, Vec3{3}};
    const std::array<std::function<void()>, 2> reflectors{[&] { frame.mirror({facingBack}); },
                                                          [&] {
                                                              frame.probe({facingBack.position});
                                                              frame.draw("quad", facingBack, {.material = "chrome"});
                                                          }};
    for (const auto& reflector : reflectors) {
        const auto reflected = [&](bool shadows) {
            shine()(shadows);
            reflector();
        };
        boxes = {ground};
        EXPECT_GT(lit(reflected).at(80, 60).g, 128);
        boxes.push_back(Box::around({0, 12, 10}, {6, 1, 6})); // over the ground that they show
        EXPECT_TRUE(shows(lit(reflected).at(80, 60), black, 3));
    }
}

TEST_P(Sunlight, MoreViewsThanThereAreMapsEachHaveTheirOwnShadows) {
    const auto views = [&](bool) {
        frame.light(sun);
        for (int i = 0; i < 6; ++i) {
            const Vec3 spot{static_cast<float>(i) * 100 - 300, 0, 0};
            if (i % 2 == 0) frame.draw("cube", {spot - sun.direction * 9.f, noRotation, Vec3{3}});
            frame.view({{spot + Vec3{0, 2, 2}, spot}, {Vec2{i, 0} / 8.f, Vec2{i + 1, 2} / 8.f}});
        }
    };
    for (int again = 0; again < 2; ++again) {
        const Image image = lit(views);
        for (int i = 0; i < 6; ++i) EXPECT_EQ(image.at(20 * i + 10, 15).g > 0, i % 2 == 1) << i;
    }
}

TEST(Cascades, TheyHoldTheWholeViewAndMoveOnlyByWholeTexels) {
    constexpr int size = 256;
    const Sun sun{.shadowDistance = 300};
    Random random{3};
    for (const float orthographicHeight : {0.f, 20.f}) {
        const auto fit = [&](const Camera& camera) {
            const Mat4 projection = camera.projection(2);
            return Cascades::ofView(sun, camera, {projection[0][0], projection[1][1]}, 4, size);
        };
        const Cascades first = fit({.orthographicHeight = orthographicHeight});
        for (int trial = 0; trial < 50; ++trial) {
            const Vec3 eye = random.direction() * 50.f;
            const Camera camera{eye, eye + random.direction(), up, 60, orthographicHeight};
            const Cascades cascades = fit(camera);
            const Vec4 corner{
                camera.unproject({trial % 2 * 2, trial / 2 % 2}, {2, 1}, static_cast<float>(6 * trial + 6)), 1};
            float leastEdge = 2;
            for (int i = 0; i < 4; ++i) {
                const auto at = static_cast<std::size_t>(i);
                EXPECT_EQ(cascades.covered[at].radius, first.covered[at].radius);
                const Vec2 origin = Vec2{cascades.worldToClip(i)[3]} * (size / 2.f);
                EXPECT_TRUE(near({origin, 0}, {glm::round(origin), 0}, 1e-3f));
                leastEdge = std::min(leastEdge, largest(glm::abs(Vec3{cascades.worldToUnit(i) * corner})));
            }
            EXPECT_LE(leastEdge, 0.9201f); // where blending begins
        }
    }
}

} // namespace
} // namespace orrery::test
