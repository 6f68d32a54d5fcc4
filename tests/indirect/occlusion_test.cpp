#include "rooms.hpp"

#include <render/studio.hpp>

namespace orrery::test {
namespace {

class Occlusion : public Studio {
protected:
    static constexpr Camera oblique{.position = {0.4f, 2, 3}, .target = {0, 0.2f, 0}};

    Occlusion() {
        assets.models.add("floor", Model::of(groundOfSide(200), lambertian(white)));
        assets.materials.add("white", lambertian(white));
    }

    /// A white floor in an even light of a half.
    void stage(const AmbientOcclusion& occlusion = {}, const Camera& camera = oblique) {
        begin();
        frame.camera(camera);
        frame.background({white * 0.5f, white * 0.5f});
        frame.light(Ambient{white * 0.5f, white * 0.5f});
        frame.ambientOcclusion(occlusion);
        frame.draw("floor", {});
    }

    /// It stands on the x axis, and faces +z.
    void drawWall(Id material = "white") { frame.draw("quad", {.scale = Vec3{40}}, {.material = material}); }

    static float visibilityAt(const Image& image, Vec3 point, const Camera& camera = oblique) {
        const Int2 pixel{camera.project(point, Vec2{size})};
        return image.at(pixel.x, pixel.y).color().g * 2;
    }

    static void expectNone(const Image& image) {
        for (const Pixel pixel : image.pixels()) ASSERT_TRUE(shows(pixel, white * 0.5f));
    }
};
ORRERY_ON_EVERY_VARIANT(Occlusion);

TEST_P(Occlusion, LeavesAFlatFloorAloneFromEveryAngle) {
    for (const Camera& camera : {oblique,
                                 {.position = {0, 0.3f, 9}, .top = {0.3f, 1, 0}, .fovDegrees = 100},
                                 {.position = up * 5.f, .top = forward},
                                 {.position = {5, 9, 5}, .orthographicHeight = 6}}) {
        stage({}, camera);
        expectNone(shoot());
    }
}

TEST_P(Occlusion, HalvesTheLightAtTheFootOfAWallAndEndsAtItsRadius) {
    for (const int samples : {1, 4}) {
        makeRenderer({.samples = samples});
        for (const Camera& camera : {oblique, {.position = {0.4f, 2, 3}, .orthographicHeight = 3}}) {
            stage({}, camera);
            drawWall();
            const Image image = shoot();
            // A wall hides exactly half at its foot, and the pixel is a little way out from that.
            EXPECT_NEAR(visibilityAt(image, {0, 0, 0.06f}, camera), 0.6f, 0.1f);
            EXPECT_NEAR(visibilityAt(image, {0, 0.06f, 0}, camera), 0.6f, 0.1f);
            EXPECT_NEAR(visibilityAt(image, {0, 0, 1.15f}, camera), 1, 0.015f);
            for (int i = -10; i < 10; ++i) {
                const float along = static_cast<float>(i) / 20;
                EXPECT_NEAR(visibilityAt(image, {along, 0, 0.35f}, camera), visibilityAt(image, {0, 0, 0.35f}, camera),
                            0.04f);
            }
        }
    }
}

TEST_P(Occlusion, RaisesTheVisibilityToItsStrength) {
    const auto visibility = [&](float strength) {
        stage({.strength = strength});
        drawWall();
        return visibilityAt(shoot(), {0, 0, 0.2f});
    };
    EXPECT_NEAR(visibility(2), std::pow(visibility(1), 2), 0.03f);
    EXPECT_NEAR(visibility(0), 1, 0.015f);
}

TEST_P(Occlusion, LeavesNoHaloAroundWhatIsFarInFront) {
    makeRenderer({.samples = 4});
    stage({.radius = 0.5f});
    frame.draw("cube", {.position = {0.2f, 1.2f, 1.5f}, .scale = Vec3{0.5f}}, {.material = "white"});
    expectNone(shoot());
}

TEST_P(Occlusion, DimsNeitherDirectLightNorWhatIsTransparent) {
    stage();
    frame.light(Ambient{black, black});
    frame.light(Sun{{0, -1, -1}, white * std::sqrt(0.5f)});
    drawWall();
    expectNone(shoot());

    assets.materials.add("pane", {.specular = 0, .blend = Blend::alpha});
    stage();
    drawWall();
    frame.draw("quad", {.position = {0, 0, 1.5f}, .scale = Vec3{40}}, {.material = "pane"});
    EXPECT_NEAR(visibilityAt(shoot(), {0, 0, 0.06f}), 1, 0.015f);
}

TEST_P(Occlusion, IsNotCastByAFaceThatIsNotDrawn) {
    stage();
    drawWall();
    const Image open = shoot();
    frame.draw("quad", {{0, 0, 1}, exact::angleAxis(pi, up), Vec3{40}});
    EXPECT_EQ(shoot(), open);
}

TEST_P(Occlusion, IsOffWithNoSamplesAndInAViewWithNoEffects) {
    stage();
    drawWall();
    frame.view({.camera = oblique, .effects = false});
    expectNone(shoot());

    makeRenderer({.samples = 1, .occlusionSamples = 0});
    stage();
    drawWall();
    expectNone(shoot());
}

TEST_P(Occlusion, IsTheSameInASmallViewAtALowScaleAndAfterALostContext) {
    const auto draw = [&] {
        stage();
        drawWall();
    };
    draw();
    const Image whole = shoot();
    const float expected = visibilityAt(whole, {0, 0, 0.3f});
    frame.view({.camera = oblique, .viewport = {{0, 0}, {0.63f, 0.63f}}});
    const Int2 pixel{oblique.project({0, 0, 0.3f}, Vec2{size} * 0.63f)};
    EXPECT_NEAR(shoot().at(pixel.x, pixel.y).color().g * 2, expected, 0.05f);

    renderer->setScale(0.67f);
    draw();
    EXPECT_NEAR(visibilityAt(shoot(), {0, 0, 0.3f}), expected, 0.05f);
    loseContext();
    EXPECT_EQ(shoot(), whole);
}

TEST_P(Occlusion, ShowsInAMirror) {
    stage();
    drawWall();
    const float expected = visibilityAt(shoot(), {0, 0, 0.3f});

    // The mirror is at z = 2, and this camera's image in it is the oblique one.
    const Camera facing{.position = {0.4f, 2, 1}, .target = {0, 0.2f, 4}};
    stage({}, facing);
    drawWall();
    frame.mirror({{{0, 0, 2}, exact::angleAxis(pi, up), Vec3{20}}});
    EXPECT_NEAR(visibilityAt(shoot(), {0, 0, 3.7f}, facing), expected, 0.05f);
}

} // namespace
} // namespace orrery::test
