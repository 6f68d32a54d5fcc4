#include "blocks.hpp"

#include <support/worm.hpp>

namespace orrery::test {
namespace {

struct Lamplight : Blocks {
    SpotLight lamp{{0, 3, 0}, -up, white * 2, 30, 15, 180, 180};

    Lamplight() { makeRenderer({.samples = 1, .shadowAtlasSize = 1024}); }

    std::function<void(bool)> shine() {
        return [this](bool shadows) {
            lamp.shadows = shadows;
            frame.light(lamp);
        };
    }

    Verdict judged(float margin = 0.05f) { return judge(shine(), {lamp.position, 1}, margin); }

    /// Round the lamp, with the camera inside.
    void addRoom() {
        for (int side = 0; side < 6; ++side) {
            Box slab{{-7, -1, -7}, {7, 8, 7}};
            (side < 3 ? slab.max : slab.min)[side % 3] +=
                side < 3 ? -(slab.size()[side % 3] - 1) : slab.size()[side % 3] - 1;
            boxes.push_back(slab);
        }
    }
};

using LampEverywhere = Lamplight;
ORRERY_ON_EVERY_VARIANT(LampEverywhere);
ORRERY_ON_BOTH_PIPELINES(Lamplight);

TEST_P(LampEverywhere, APointLightCastsTrueShadowsEachWay) {
    addRoom();
    for (int side = 0; side < 6; ++side) {
        Vec3 way{0};
        way[side % 3] = side < 3 ? 1 : -1;
        Vec3 aside{0};
        aside[(side + 1) % 3] = 1;
        boxes.resize(7);
        boxes.push_back(Box::around(lamp.position + way + aside * 0.2f, Vec3{0.5f}));
        camera = {.position = lamp.position - aside * 1.5f, .target = lamp.position + way * 4.f, .fovDegrees = 80};
        EXPECT_TRUE(isTrue(judged())) << side;
    }
}

TEST_P(Lamplight, SpotsOfAnyWidthCastTrueShadows) {
    addRoom();
    boxes.push_back(Box::around({0.3f, 2, -0.6f}, Vec3{0.25f}));
    boxes.push_back(Box::around({-1.2f, 3, -1.2f}, Vec3{0.6f}));
    camera = {.position = {0, 4, 4}, .target = {0, 0.5f, -2}};
    lamp.direction = {0.1f, -1, -0.6f};
    for (const float degrees : {30.f, 60.f, 61.f, 90.f, 110.f, 150.f}) {
        lamp.outerDegrees = degrees;
        lamp.innerDegrees = degrees - 2;
        EXPECT_TRUE(isTrue(judged(0.03f), 5)) << degrees;
    }
}

TEST_P(Lamplight, NoSeamShowsBetweenFacesInLightOrInShadow) {
    addRoom();
    camera = {.position = {2, 4, 2}, .target = {-6, 0, -6}, .fovDegrees = 100};
    for (const int taps : {1, 4, 9}) {
        makeRenderer({.samples = 1, .shadowTaps = taps, .shadowAtlasSize = 512});
        boxes.resize(7);
        const Verdict open = judged(0.05f); // which leaves out the creases of the room
        EXPECT_EQ(open.acne, 0) << taps;
        EXPECT_GT(open.bright, 2000);
        boxes.push_back(Box::around(lamp.position, Vec3{0.5f}));
        EXPECT_TRUE(litArea(lit(shine())).empty()) << taps;
    }
}

TEST_P(Lamplight, ABulbWithinTheNearDistanceCastsNoShadow) {
    const auto inBulb = [&](float nearDistance) {
        const auto shineInBulb = [&](bool) {
            frame.light(PointLight{.position = up * 3.f, .shadows = true, .shadowNearDistance = nearDistance});
            frame.draw("sphere", {up * 3.f, noRotation, Vec3{0.4f}});
        };
        return lit(shineInBulb).at(80, 60).g;
    };
    EXPECT_EQ(inBulb(0.05f), 0);
    EXPECT_GT(inBulb(0.25f), 100);
}

TEST_P(Lamplight, MaskedSkinnedAndMorphedCastersHaveTheirShapes) {
    assets.models.add("worm", worm());
    assets.images.add("fence", painted(16, [](int x, int) { return white.faded(x < 8 ? 1 : 0); }));
    assets.materials.add("fence", {.texture = "fence", .blend = Blend::mask});
    // The caster is behind the camera, and halfway to the lamp.
    const auto dark = [&](Id model, const Look& look, Vec2 place) {
        begin();
        frame.camera({.position = {0, 0, 2}, .orthographicHeight = 12});
        frame.light(PointLight{{0, 0, 8}, white * 2, 30, 15, true});
        frame.draw("quad", {.scale = Vec3{16}}, {.material = "matte"});
        frame.draw(model, {.position = {0, 0, 4}}, look);
        return at(shoot(), place.x, place.y).g < 8;
    };
    EXPECT_TRUE(dark("quad", {.material = "fence", .offset = {.scale = Vec3{4}}}, {-2, 0}));
    EXPECT_FALSE(dark("quad", {.material = "fence", .offset = {.scale = Vec3{4}}}, {2, 0}));
    EXPECT_FALSE(dark("worm", {}, {0, 3}));
    EXPECT_TRUE(dark("worm", {.animation = {{"bend", 0.5f}}}, {0, 3}));
    EXPECT_FALSE(dark("worm", {}, {3, 0}));
    EXPECT_TRUE(dark("worm", {.animation = {{"swell", 0.5f}}}, {3, 0}));
    EXPECT_FALSE(dark("worm", {.shadows = false}, {0, 0}));
}

TEST_P(Lamplight, WhatTakesNoShadowsIsLitAndWhatIsTransparentTakesThem) {
    boxes = {Box::around(up * 2.f, {1, 0.1f, 1})};
    const auto floorWith = [&](const Look& look) {
        const auto withFloor = [&](bool shadows) {
            shine()(shadows);
            frame.draw("cube", {.scale = {9, 0.01f, 9}}, look);
        };
        return lit(withFloor).at(80, 60).g;
    };
    EXPECT_GT(floorWith({.shadows = false}), 128);
    EXPECT_EQ(floorWith({.tint = white.faded(0.8f)}), 0);
}

TEST_P(Lamplight, ViewsShareTilesButEachHasTheShadowsOfItsOwnLayers) {
    lamp.outerDegrees = 40;
    lamp.innerDegrees = 30;
    const auto halves = [&](CameraView second) {
        second.camera = camera;
        second.viewport = {{0.5f, 0}, {1, 1}};
        begin();
        drawBoxes();
        shine()(true);
        frame.onLayers(2, [&] { frame.draw("cube", {up * 2.f, noRotation, {0.8f, 0.1f, 0.8f}}); });
        frame.view({camera, {{0, 0}, {0.5f, 1}}});
        frame.view(second);
        const Image image = shoot();
        EXPECT_EQ(image.at(40, 60).g, 0);
        return image.at(120, 60).g;
    };
    EXPECT_EQ(halves({}), 0);
    EXPECT_EQ(renderer->stats().shadowTilesDrawn, 1);
    EXPECT_GT(halves({.layers = 1}), 128);
    EXPECT_GT(halves({.layers = 1}), 128);
    EXPECT_GT(halves({.shadows = false}), 128);
}

TEST_P(Lamplight, ALightThatOnlyAMirrorShowsHasItsShadow) {
    lamp = {{0, 3, 10}, -up, white * 2, 4, 4, 180, 180};
    camera = {.position = {0, 6, 2}, .target = {0, 5, 0}, .fovDegrees = 10, .farDistance = 20};
    const auto mirrored = [&](bool shadows) {
        shine()(shadows);
        frame.mirror({{{0, 5, 0}, noRotation, Vec3{3}}});
    };
    EXPECT_GT(lit(mirrored).at(80, 60).g, 100);
    boxes.push_back(Box::around({0, 2, 10}, {1, 0.1f, 1}));
    EXPECT_EQ(lit(mirrored).at(80, 60).g, 0);
    lit(shine());
    EXPECT_EQ(renderer->stats().shadowTilesDrawn + renderer->stats().shadowTilesCached, 0);
}

TEST_P(Lamplight, PastTheLimitTheDimmestLightsShineWithoutShadows) {
    constexpr int count = 40;
    const auto placeOf = [](int i) { return Vec2{i % 8 * 2 - 7, i / 8 * 2 - 4}; };
    frame.camera({.position = {0, 0, 1}, .orthographicHeight = 12});
    frame.draw("quad", {.scale = Vec3{16}}, {.material = "matte"});
    frame.draw("quad", {{0, 0, 1.5f}, noRotation, Vec3{16}});
    for (int i = 0; i < count; ++i)
        frame.light(SpotLight{{placeOf(i), 2}, forward, white * (i % 5 == 0 ? 1.f : 2.f), 6, 6, 15, 20, true});
    const Image image = shoot();
    for (int i = 0; i < count; ++i) EXPECT_EQ(at(image, placeOf(i).x, placeOf(i).y).g > 0, i % 5 == 0) << i;
    EXPECT_EQ(renderer->stats().lightsWithoutShadow, count - int{SpotLight::maxWithShadows});
}

TEST_P(Lamplight, OddLightsAndOptionsLeaveTheOthersRight) {
    boxes.push_back(Box::around(up * 2.f, {1, 0.1f, 1}));
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const auto among = [&](bool shadows) {
        frame.light(PointLight{.position = Vec3{nan}, .shadows = true});
        frame.light(PointLight{.range = -1, .shadows = true});
        frame.light(PointLight{.position = up * 3.f, .range = never, .shadows = true, .shadowNearDistance = nan});
        frame.light(SpotLight{.position = up * 3.f, .direction = Vec3{0}, .outerDegrees = 0, .shadows = true});
        shine()(shadows);
    };
    lamp.shadowNearDistance = -1;
    for (const int atlasSize : {1, 1500}) {
        makeRenderer({.samples = 1, .shadowAtlasSize = atlasSize});
        const Image image = lit(among);
        EXPECT_GT(image.at(80, 110).g, 100) << atlasSize;
        EXPECT_EQ(lit(shine()).at(80, 60).g, 0) << atlasSize;
    }
    makeRenderer({.samples = 1, .shadowAtlasSize = 0});
    EXPECT_GT(lit(shine()).at(80, 60).g, 128);
}

} // namespace
} // namespace orrery::test
