#include "rooms.hpp"

#include <render/studio.hpp>
#include <support/allocations.hpp>

namespace orrery::test {
namespace {

/// A grid from -4 to 4 with nothing in it, whose light is a function of the place and the normal.
template <class Function> IrradianceGrid openGrid(Function lightAt, glm::ivec3 counts = {5, 5, 5}) {
    IrradianceGrid grid{.origin = Vec3{-4}, .spacing = 8.f / Vec3{counts - 1}, .counts = counts};
    grid.probes.resize(grid.indexOf(counts - 1) + 1, {.valid = true});
    for (std::size_t i = 0; i < grid.probes.size(); ++i) {
        for (auto& face : grid.probes[i].depth) face.fill(IrradianceProbe::farDepth);
        for (std::size_t texel = 0; texel < IrradianceProbe::mapTexels; ++texel)
            grid.probes[i].setLight(
                texel, lightAt(grid.positionOf(i), glm::normalize(Vec3{IrradianceProbe::normalOf(texel)})));
    }
    return grid;
}

Color brightestOf(const Image& image) {
    Pixel most{};
    for (const Pixel pixel : image.pixels()) most.g = std::max(most.g, pixel.g);
    return most.color();
}

class BakedLights : public Studio {
protected:
    BakedLights() { assets.materials.add("white", lambertian(white)); }

    /// The frame is begun afresh for each way of sampling the grid.
    template <class Check> void atBothQualities(Check check) {
        for (const bool plain : {false, true}) {
            SCOPED_TRACE(plain ? "low quality" : "high quality");
            makeRenderer({.samples = 1, .plainShading = plain});
            begin();
            check(plain);
        }
    }
};
ORRERY_ON_EVERY_VARIANT(BakedLights);

TEST_P(BakedLights, AreInterpolatedBetweenProbesAndFadeToTheAmbientLightOutside) {
    assets.irradianceGrids.add("ramp",
                               openGrid([](Vec3 at, Vec3) { return Color{0.5f + at.x / 10, 0.5f + at.y / 10, 0}; }));
    atBothQualities([&](bool) {
        frame.light(Ambient{blue, blue});
        frame.bakedLight({"ramp"});
        frame.draw("quad", {.scale = Vec3{20}}, {.material = "white"});
        const Image image = shoot();
        for (const Vec2 point : {Vec2{-3.05f, 0.55f}, {0.75f, -2.45f}, {3.45f, 3.05f}})
            EXPECT_TRUE(shows(at(image, point.x, point.y), {0.5f + point.x / 10, 0.5f + point.y / 10, 0}, 2));
        EXPECT_NEAR(at(image, 5, 0).color().b, 0.5f, 0.06f);
        EXPECT_TRUE(shows(at(image, 6.5f, 0), blue));
    });
}

TEST_P(BakedLights, WorkTogetherWithEveryOtherKindOfLight) {
    assets.irradianceGrids.add("green", openGrid([](Vec3, Vec3) { return green * 0.5f; }));
    assets.skies.add("blue", Sky::even(blue));
    assets.materials.add("paint", {.shading = Shading::physical, .clearcoat = {.strength = 1}});
    makeRenderer({.samples = 1, .shadowMapSize = 128, .shadowAtlasSize = 256, .reflectionProbeSize = 16});
    begin();
    frame.sky("blue");
    frame.bakedLight({"green"});
    frame.reflectionProbe({Box::around(Vec3{0}, Vec3{8}), Vec3{0, 0, 2}});
    frame.ambientOcclusion();
    frame.heightFog({.density = 1e-4f});
    frame.light(Sun{.direction = forward, .color = red * 0.25f, .shadowDistance = 100});
    frame.light(PointLight{.position = {-3, 3, 1}, .range = 2, .shadows = true});
    frame.decal({.transform = ProjectedDecal::at({-3, -3, 0}, -forward, 1), .tint = red});
    frame.draw("quad", wall, {.material = "white"});
    frame.draw("sphere", {{3, 3, 1}}, {.material = "paint"});
    const Image image = shoot();

    // The sun and the grid light the wall, and the sky does not.
    const Color middle = at(image, 0, 0).color();
    EXPECT_NEAR(middle.r, 0.25f, 0.03f);
    EXPECT_NEAR(middle.g, 0.5f, 0.05f);
    EXPECT_LT(middle.b, 0.05f);
    EXPECT_GT(at(image, -3, 3).color().b, 0.1f);
    EXPECT_LT(at(image, -3, -3).color().g, 0.1f);
}

TEST_P(BakedLights, FollowTheNormal) {
    assets.irradianceGrids.add("sides", openGrid([](Vec3, Vec3 normal) {
                                   const Vec3 light = 0.5f + 0.3f * normal;
                                   return Color{light.x, light.y, light.z};
                               }));
    atBothQualities([&](bool plain) {
        frame.bakedLight({"sides"});
        frame.draw("sphere", {.scale = Vec3{6}}, {.material = "white"});
        const Image image = shoot();
        for (int turn = 0; turn < 12; ++turn) {
            const Vec2 point = exact::onCircle(static_cast<float>(turn) * pi / 6) * 2.4f;
            const Color light = at(image, point.x, point.y).color();
            const Vec3 normal = Vec3{point, 1.8f} / 3.f;
            const Vec3 weights = plain ? normal * glm::abs(normal) : normal; // an ambient cube goes by its squares
            // Bilinear filtering shortens a normal by up to 12%, which is 0.035 here, and 8 bits round by up to 0.01.
            EXPECT_TRUE(near({light.r, light.g, light.b}, 0.5f + 0.3f * weights, 0.045f));
        }
    });
}

TEST_P(BakedLights, MoveBrightenAndAreReplacedAndSurviveALostContext) {
    const auto draw = [&](const BakedLight& light) {
        begin();
        frame.bakedLight(light);
        frame.draw("quad", wall, {.material = "white"});
        return at(shoot(), 0, 0);
    };
    assets.irradianceGrids.add("even", openGrid([](Vec3, Vec3) { return red; }));
    EXPECT_TRUE(shows(draw({"even", 0.25f}), red * 0.25f));
    EXPECT_TRUE(shows(draw({.grid = "even", .position = right * 20.f}), black));
    assets.irradianceGrids.add("even", openGrid([](Vec3, Vec3) { return green; }));
    EXPECT_TRUE(shows(draw({"even"}), green));
    loseContext();
    EXPECT_TRUE(shows(draw({"even"}), green));
    EXPECT_TRUE(shows(draw({"missing"}), black));
}

TEST_P(BakedLights, HideTheSkysReflectionOnlyWhereTheSkyIsHidden) {
    assets.skies.add("blue", Sky::even(blue * 0.5f));
    assets.materials.add("chrome", {.shading = Shading::physical, .metallic = 1, .roughness = 0});
    assets.irradianceGrids.add("porch", openGrid([](Vec3 at, Vec3) { return (red * 0.2f).faded(at.x > 0 ? 1 : 0); }));
    atBothQualities([&](bool) {
        frame.sky("blue");
        frame.bakedLight({"porch"});
        frame.draw("quad", wall, {.material = "chrome"});
        const Image image = shoot();
        EXPECT_TRUE(shows(at(image, -2, 0), red * 0.2f, 2));
        EXPECT_TRUE(shows(at(image, 3, 0), blue * 0.5f, 2));
    });
}

/// The sky is 50 times as bright as white, so a leak of a thousandth would show.
TEST_P(BakedLights, DoNotLeakIntoAClosedRoomWithThinWalls) {
    const Model room = Model::of(hollowBox({3.1f, 2.3f, 2.7f}, 0.05f), lambertian(white));
    assets.models.add("room", room);
    for (const float turn : {0.f, 0.6f}) {
        LightingScene scene = underSky(room, 50);
        const Transform place{{0.13f, -0.21f, 0.3f}, exact::angleAxis(turn, up)};
        scene.instances[0].transform = place;
        const LightingSettings settings{
            .spacing = 1, .bounces = 0, .samples = 64, .bounds = Box::around({}, {4, 3, 4})};
        assets.irradianceGrids.add("room", must(bakeLighting(scene, settings)));
        atBothQualities([&](bool plain) {
            if (plain && turn != 0) return; // the cheap way is exact only for walls that follow the grid
            for (const Vec3 corner : {Vec3{1, 1, 1}, {-1, -1, 1}, {-1, 1, -1}, {1, -1, -1}}) {
                begin();
                frame.camera(
                    {.position = place.apply(corner * -0.5f), .target = place.apply(corner), .fovDegrees = 90});
                frame.light(Ambient{white * 50, white * 50});
                frame.bakedLight({"room"});
                frame.draw("room", place);
                EXPECT_LT(brightestOf(shoot()).g, 0.05f) << turn;
            }
        });
    }
}

TEST_P(BakedLights, LeaveTheOutsideOfThatRoomAsBrightAsTheSky) {
    const Model room = Model::of(hollowBox({3.1f, 2.3f, 2.7f}, 0.05f), lambertian(white));
    assets.models.add("room", room);
    assets.irradianceGrids.add("room", must(bakeLighting(underSky(room, 0.5f), {.spacing = 1, .samples = 64})));
    atBothQualities([&](bool) {
        frame.camera({.position = {3, 3, 4}});
        frame.background({white * 0.5f, white * 0.5f});
        lightAsBaked(frame, assets, {"room"});
        frame.draw("room", {});
        const Image image = shoot();
        for (const Pixel pixel : image.pixels()) ASSERT_TRUE(shows(pixel, white * 0.5f, 3));
    });
}

TEST_P(BakedLights, BringTheLightsThatTheyWereBakedWith) {
    IrradianceGrid grid = openGrid([](Vec3, Vec3) { return black; });
    grid.sun = {forward, red * 0.5f};
    grid.lamps = {{.position = {0, 0, 1}, .color = green, .range = 100, .halfDistance = 1}};
    grid.sky = {.above = blue, .below = blue, .brightness = 0.5f};
    assets.irradianceGrids.add("lit", grid);
    lightAsBaked(frame, assets, {"lit"});
    frame.draw("quad", {.scale = Vec3{20}}, {.material = "white"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, 0, 0), {0.5f, 0.5f, 0}, 2));
    EXPECT_NEAR(at(image, 7, 0).color().b, 0.5f, 0.01f);
}

TEST_P(BakedLights, WorkPastTheFirstLayerOfTheirTexture) {
    if (GetParam() != Variant::es && !fullCheck()) GTEST_SKIP() << "one variant is enough in the short check";
    assets.irradianceGrids.add("large", openGrid([](Vec3 at, Vec3) { return at.z > 3 ? green : red; }, {128, 16, 9}));
    frame.bakedLight({"large"});
    frame.draw("quad", {.position = {0, 0, 3.8f}, .scale = Vec3{6}}, {.material = "white"});
    EXPECT_TRUE(shows(at(shoot(), 1, 1), green));
}

TEST_P(BakedLights, AllocateNothingInASteadyFrame) {
    assets.irradianceGrids.add("even", openGrid([](Vec3, Vec3) { return red; }));
    const auto draw = [&] {
        begin();
        frame.bakedLight({"even"});
        frame.ambientOcclusion();
        frame.draw("cube", {}, {.material = "white"});
        must(renderer->render(frame));
    };
    draw();
    draw();
    const AllocationCounter allocations;
    draw();
    EXPECT_EQ(allocations.count(), 0);
}

} // namespace
} // namespace orrery::test
