#include "rooms.hpp"

#include <numbers>

namespace orrery::test {
namespace {

/// What a white surface shows under the middle of a square that has a radiance of 1: its form factor.
float squareFormFactor(float side, float distance) {
    const float sine = side / 2 / std::hypot(side / 2, distance);
    return 4 / pi * sine * std::atan(sine);
}

TEST(Baker, AWhiteModelVanishesUnderAnEvenSky) {
    const Model model =
        Model::of(MeshBuilder{}.box({4, 0.2f, 4}).at({1, 1, 0}).box({1, 2, 3}).mesh(), lambertian(white));
    const IrradianceGrid grid =
        must(bakeLighting(underSky(model, 0.5f), {.spacing = 1.5f, .bounces = 32, .samples = 128}));
    for (const IrradianceProbe& probe : grid.probes) {
        for (std::size_t texel = 0; probe.valid && texel < IrradianceProbe::mapTexels; ++texel)
            ASSERT_NEAR(probe.lightAt(texel).g, 0.5f, 0.001f);
    }
}

TEST(Baker, EachBounceInAGlowingRoomAddsATermOfTheGeometricSeries) {
    Material glowing = lambertian({0.5f, 0.25f, 0}, white);
    glowing.twoSided = true;
    const Model room = Model::of(MeshBuilder{}.box({2, 3, 4}).mesh(), glowing);
    for (const int bounces : {0, 1, 2, 8}) {
        const IrradianceGrid grid = must(bakeLighting(underSky(room, 9), probeAt({0.3f, 0.2f, 0}, bounces, 4096)));
        const Color light = bakedAt(grid, {0.3f, 0.2f, 0}, up);
        const auto series = [&](float albedo) { return (1 - std::pow(albedo, bounces + 1)) / (1 - albedo); };
        EXPECT_NEAR(light.r, series(0.5f), 0.06) << bounces;
        EXPECT_NEAR(light.g, series(0.25f), 0.06) << bounces;
        EXPECT_NEAR(light.b, 1, 0.06) << bounces;
        EXPECT_EQ(light.a, 0);
    }
}

TEST(Baker, ATinyEmitterIsFoundWithFewPathsAndShinesOnlyForwards) {
    const Model lamp = Model::of(groundOfSide(0.02f), lambertian(black, white * 1000));
    const IrradianceGrid above = must(bakeLighting(underSky(lamp, 0), probeAt(up * 2.f, 0, 64)));
    const float expected = 1000 * squareFormFactor(0.02f, 2);
    EXPECT_NEAR(bakedAt(above, up * 2.f, -up).r, expected, expected / 100);
    EXPECT_EQ(bakedAt(above, up * 2.f, up).r, 0);
    EXPECT_EQ(bakedAt(must(bakeLighting(underSky(lamp, 0), probeAt(-up * 2.f, 0, 64))), -up * 2.f, up).r, 0);
}

TEST(Baker, TheSunBouncesInTheColourOfATextureAndItsDirectLightIsLeftOut) {
    Assets assets;
    assets.images.add("halves",
                      Image::of({2, 1}, [](Vec2 at) { return at.x < 0.5f ? Color{1, 0, 0} : Color{0, 0, 1}; }));
    Material material = lambertian(white * 0.5f);
    material.texture = "halves";
    material.placements[MaterialMap::color] = {.offset = {0.55f, 0}, .scale = {0.4f, 1}};
    const Model ground = Model::of(groundOfSide(4), material);
    LightingScene scene = underSky(ground, 0);
    scene.sun = {{0, -1, std::numbers::sqrt3_v<float>}, white * 2};
    scene.assets = &assets;
    const IrradianceGrid grid = must(bakeLighting(scene, probeAt(up * 2.f, 1, 4096)));
    EXPECT_NEAR(bakedAt(grid, up * 2.f, -up).b, 0.5f * squareFormFactor(4, 2), 0.01f);
    EXPECT_EQ(bakedAt(grid, up * 2.f, -up).r, 0);
    EXPECT_EQ(bakedAt(grid, up * 2.f, up).b, 0);
}

TEST(Baker, LampsFallOffAsTheRenderersDoAndASpotKeepsToItsCone) {
    Material grey = lambertian(white * 0.5f);
    grey.twoSided = true;
    const Model ball = Model::of(MeshBuilder{}.segments(64).sphere(2).mesh(), grey);
    LightingScene scene = underSky(ball, 0);
    scene.lamps = {{.color = {3, 0, 0}, .range = 4, .halfDistance = 1},
                   {.color = {0, 3, 0}, .range = 4, .halfDistance = 1, .innerDegrees = 60, .outerDegrees = 60}};
    const IrradianceGrid grid = must(bakeLighting(scene, probeAt({}, 1, 8192)));
    const float wall = 0.5f * 3 / (1 + 2 * 2) * (15.f / 16) * (15.f / 16);
    EXPECT_NEAR(bakedAt(grid, {}, up).r, wall, 0.01f);
    EXPECT_NEAR(bakedAt(grid, {}, -up).g, wall * 0.75f, 0.01f); // the squared sine of its angle
    EXPECT_EQ(bakedAt(grid, {}, up).g, 0);
}

TEST(Baker, MaskedBlendedAndGlassRoofsLetTheirShareOfTheSkyThrough) {
    Assets assets;
    assets.images.add("slats", Image::of({4, 1}, [](Vec2 at) { return black.faded(at.x < 0.75f ? 1 : 0); }));
    Material masked{.color = black, .texture = "slats", .twoSided = true, .blend = Blend::mask};
    masked.placements[MaterialMap::color].scale = Vec2{997};
    const Material blended{.color = black.faded(0.5f), .twoSided = true, .blend = Blend::alpha};
    const Material glass{.color = black, .transmission = {.strength = 0.9f}, .twoSided = true};
    for (const auto& [material, share] : {std::pair{masked, 0.25f}, {blended, 0.5f}, {glass, 0.9f}}) {
        const Model roof = Model::of(groundOfSide(100), material);
        LightingScene scene = underSky(roof, 1);
        scene.assets = &assets;
        EXPECT_NEAR(bakedAt(must(bakeLighting(scene, probeAt(-up, 0, 8192))), -up, up).r, share, 0.04f);
    }
}

TEST(Baker, TheSunInAnHdrSkyGivesNoFireflies) {
    constexpr int side = 33;
    Assets assets;
    Sky sky = Sky::ofRadiance(side, [](Vec3) { return white * 0.25f; });
    sky.radiance[2].at(side / 2, side / 2) = white * 1000;
    assets.skies.add("noon", sky);
    const Model speck = Model::of(groundOfSide(0.001f));
    LightingScene scene = underSky(speck, 0);
    scene.sky = {.name = "noon", .brightness = 2};
    EXPECT_TRUE(failsWith(bakeLighting(scene), "the sky \"noon\" is not among"));
    scene.assets = &assets;
    const IrradianceGrid grid = must(bakeLighting(scene, probeAt(up, 0, 256)));
    const float expected = 2 * (0.25f + 1000 * squareFormFactor(2.f / side, 1));
    EXPECT_NEAR(bakedAt(grid, up, up).r, expected, expected / 20);
    EXPECT_NEAR(bakedAt(grid, up, -up).r, 0.5f, 0.005f);
}

TEST(Baker, WithNoSkyItMatchesTheAmbientLight) {
    const Model speck = Model::of(groundOfSide(0.001f));
    LightingScene scene = underSky(speck, 0);
    scene.sky = {.above = white * 0.6f, .below = white * 0.2f};
    const IrradianceGrid grid = must(bakeLighting(scene, probeAt(up, 0)));
    for (const float height : {1.f, -1.f}) EXPECT_NEAR(bakedAt(grid, up, up * height).r, 0.4f + 0.2f * height, 0.005f);
    EXPECT_EQ(bakedAt(grid, up, up).a, 1);
}

TEST(Baker, ProbesLeaveWallsOrAreMarkedAsInsideThem) {
    const Model cube = Model::of(MeshBuilder{}.box(Vec3{1}).mesh());
    LightingScene scene = underSky(cube, 1);
    scene.instances[0].transform.scale = {-4.2f, 4.2f, 4.2f}; // mirrored, which must not turn it inside out
    const IrradianceGrid grid =
        must(bakeLighting(scene, {.spacing = 1, .bounces = 0, .samples = 64, .bounds = Box::around({}, Vec3{5})}));
    for (std::size_t i = 0; i < grid.probes.size(); ++i) {
        const int ring = static_cast<int>(largest(glm::abs(Vec3{grid.placeOf(i) - 3})));
        ASSERT_EQ(grid.probes[i].valid, ring >= 2) << i;
        if (ring >= 2) {
            EXPECT_GT(largest(glm::abs(grid.positionOf(i))), 2.1f + 0.15f) << i;
        }
    }
}

TEST(Baker, TheBytesAreTheSameForAnyNumberOfThreads) {
    const Model room = Model::of(hollowBox(Vec3{2}, 0.1f), lambertian(white * 0.5f, white * 0.1f));
    const auto bytes = [&](std::size_t threads) {
        return encodeIrradianceGrid(
            must(bakeLighting({.instances = {{&room}}}, {.spacing = 1, .samples = 64, .threads = threads})));
    };
    EXPECT_EQ(bytes(1), bytes(3));
}

TEST(Baker, NamesWhatIsWrong) {
    const Model cube = Model::of(MeshBuilder{}.box(Vec3{100}).mesh());
    const LightingScene scene = underSky(cube, 1);
    EXPECT_TRUE(failsWith(bakeLighting({}), "no triangles"));
    EXPECT_TRUE(failsWith(bakeLighting(scene, {.spacing = 1}), "needs 102 by 102 by 102 probes"));
    EXPECT_TRUE(failsWith(bakeLighting(scene, {.spacing = 1e-30f}), "use a spacing of at least"));
    EXPECT_TRUE(failsWith(bakeLighting(scene, {.spacing = NAN}), "spacing must be"));
    EXPECT_TRUE(failsWith(bakeLighting(scene, {.bounces = 33}), "bounces must be from 0 to 32"));
    EXPECT_TRUE(failsWith(bakeLighting(scene, {.samples = 1}), "samples must be from 64"));
    EXPECT_TRUE(failsWith(bakeLighting({.instances = {{&cube}}, .lamps = {{}, {.range = 0}}}), "lamp 2: its range"));
}

} // namespace
} // namespace orrery::test
