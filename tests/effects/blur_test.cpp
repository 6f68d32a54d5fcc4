#include <render/studio.hpp>

namespace orrery::test {
namespace {

float redAt(const Image& image, int x, int y) {
    return image.at(x, y).color().r;
}

/// The camera looks along -z from the origin. At a depth of 6, ten pixels are a unit.
struct Defocus : Studio {
    static constexpr Camera eye{.position = {0, 0, 0}, .target = {0, 0, -6}, .fovDegrees = 90};

    /// Makes the radius of the circle of confusion 8 pixels at a depth of 3, and 4 at 12.
    static constexpr DepthOfField lens{.aperture = 1.6f, .maxRadius = 0.1f};

    void beginFocused(const DepthOfField& focus = lens) {
        begin();
        frame.camera(eye);
        frame.depthOfField(focus);
    }

    /// `pixels` are counted from the middle of the picture.
    void drawPatch(Rect pixels, float depth, Color color) {
        frame.draw("quad", {{pixels.center() * depth / 60.f, -depth}, noRotation, {pixels.size() * depth / 60.f, 1}},
                   {.material = "flat", .tint = color});
    }
};
ORRERY_ON_EVERY_VARIANT(Defocus);

TEST_P(Defocus, APointSpreadsOverARoundDiscOfTheThinLenssRadiusAndKeepsItsLight) {
    for (const auto& [depth, radius] : {std::pair{3.f, 8.f}, {60.f, 7.2f}, {12.f, 4.f}}) {
        beginFocused();
        drawPatch(Rect::around({0, 0}, {2, 2}).moved({1, 1}), depth, red * 4);
        const Image image = shoot();

        // Over an even disc, the mean square of the distance along any axis is a quarter of the radius's.
        Vec3 moments{0};
        for (int i = 0; i < size.x * size.y; ++i) {
            const Vec2 away = Vec2{i % size.x, i / size.x} + 0.5f - Vec2{81, 59};
            moments += Vec3{away * away, away.x * away.y} * redAt(image, i % size.x, i / size.x);
        }
        // The patch's own width, and the bilinear filter up from half resolution, add 1 to that mean.
        const float spread = std::sqrt(radius * radius + 4);
        const float total = totalLight(image).r;
        EXPECT_NEAR(total, 16, 2.5f) << depth;
        EXPECT_NEAR(2 * std::sqrt(moments.x / total), spread, 1) << depth;
        EXPECT_NEAR(2 * std::sqrt(moments.y / total), spread, 1) << depth;
        EXPECT_NEAR(moments.z / moments.x, 0, 0.1f) << depth;
    }
}

TEST_P(Defocus, TheDiscOfASmallDistantLightIsEven) {
    beginFocused({.aperture = 2.4f, .maxRadius = 0.1f});
    frame.exposure({.gain = 10, .toneMapping = false});
    drawPatch({{0, 0}, {2, 2}}, 400, red * 4);
    const Image image = shoot();
    constexpr float even = 10 * 4 * 4 / (pi * 12 * 12);
    for (int i = 0; i < 100; ++i) EXPECT_NEAR(redAt(image, 76 + i % 10, 54 + i / 10), even, even / 4);
}

TEST_P(Defocus, ASharpThingKeepsEveryPixelAndHasNoHalo) {
    for (const int samples : {1, 4}) {
        makeRenderer({.samples = samples}, true);
        const auto picture = [&](const DepthOfField& focus) {
            beginFocused(focus);
            frame.background({blue * 0.25f, blue * 0.25f});
            drawPatch({{-21, -20}, {0, 15}}, 6, red * 3);
            drawPatch({{0, -20}, {20, 15}}, 6, green);
            return shoot();
        };
        const Image sharp = picture({.aperture = 0});
        const Image focused = picture(lens);
        for (int i = 0; i < size.x * size.y; ++i)
            ASSERT_TRUE(shows(focused.at(i % size.x, i / size.x), sharp.at(i % size.x, i / size.x).color()))
                << i % size.x << " " << i / size.x;
    }
}

TEST_P(Defocus, ANearEdgeSpreadsOverASharpBackgroundAsADiscCrossesALine) {
    beginFocused();
    drawPatch({{-80, -60}, {0, 60}}, 3, red);
    drawPatch({{-80, -60}, {80, 60}}, 6, green);
    drawPatch({{12, -60}, {13, 60}}, 5.99f, blue);
    const Image image = shoot();
    for (int x = 68; x < 91; ++x) {
        const float t = std::clamp((static_cast<float>(x) - 79.5f) / 8, -1.f, 1.f);
        EXPECT_NEAR(redAt(image, x, 60), (std::acos(t) - t * std::sqrt(1 - t * t)) / pi, 0.08f) << x;
    }
    EXPECT_TRUE(shows(image.at(92, 60), blue));
}

TEST_P(Defocus, EachViewFocusesOnItsOwnTargetAndLowQualityHasNone) {
    const auto picture = [&] {
        beginFocused();
        drawPatch({{-80, -60}, {0, 60}}, 3, red);
        frame.view({.camera = {.position = {0, 0, 0}, .target = {0, 0, -3}, .fovDegrees = 90},
                    .viewport = {{0, 0}, {1, 0.25f}}});
        return shoot();
    };
    const Image image = picture();
    EXPECT_GT(redAt(image, 81, 60), 0.2f);
    EXPECT_TRUE(shows(image.at(80, 10), black));
    makeRenderer(RenderOptions::of(Quality::low));
    EXPECT_TRUE(shows(picture().at(81, 60), black));
}

/// At `speed`, a streak is 16 pixels long.
struct Streaks : Studio {
    static constexpr MotionBlur shutter{.shutterSeconds = 0.02f, .maxLength = 0.2f};
    static constexpr float speed = 80;

    static Camera cameraAt(float x) { return Camera::showing(Rect{{-8, -6}, {8, 6}}.moved({x, 0})); }

    void beginAt(double seconds, float cameraX, const MotionBlur& blur = shutter, float blend = 1) {
        begin(blend);
        frame.time(seconds);
        frame.camera(cameraAt(cameraX));
        frame.motionBlur(blur);
    }

    void drawPost(float x, float z = 0, Color color = red) {
        frame.draw("quad", {{x, 0, z}, noRotation, {4, 40, 1}}, {.material = "flat", .tint = color});
    }

    /// The length of the even ramp that would have this row's mixed pixels around an edge; 0 for a sharp one.
    static float streakAt(const Image& image, int edge, int row = 60) {
        float sum = 0;
        for (int y = row - 4; y < row + 4; ++y) {
            for (int x = edge - 15; x < edge + 15; ++x) sum += redAt(image, x, y) * (1 - redAt(image, x, y));
        }
        return sum * 6 / 8;
    }
};
ORRERY_ON_EVERY_VARIANT(Streaks);

TEST_P(Streaks, ACamerasStreakIsAsLongAtAnyFrameRate) {
    double seconds = 0;
    for (const float rate : {30.f, 60.f, 240.f}) {
        Image image;
        for (const float x : {-speed / rate, 0.f}) {
            beginAt(seconds += 1.0 / rate, x);
            drawPost(0);
            image = shoot();
        }
        EXPECT_NEAR(streakAt(image, 100), 16, 1) << rate;
        EXPECT_NEAR(totalLight(image).r, 40 * 120, 40);
    }
}

TEST_P(Streaks, TheFirstFrameACutAStallAndAResizeAreSharp) {
    const auto streak = [&](double seconds, float x, const MotionBlur& blur = shutter) {
        beginAt(seconds, x, blur);
        drawPost(x);
        return streakAt(shoot(), 100);
    };
    EXPECT_EQ(streak(0.02, 1), 0);
    EXPECT_GT(streak(0.04, 2), 8);
    EXPECT_GT(streak(0.04, 2), 8) << "the same moment, drawn again";
    EXPECT_EQ(streak(0.06, 3, {.cut = true}), 0);
    EXPECT_EQ(streak(0.08, 50), 0);
    EXPECT_GT(streak(0.10, 51), 8);
    EXPECT_EQ(streak(5, 52), 0);
    frame.begin({80, 60});
    frame.time(5.02);
    frame.camera(cameraAt(53));
    frame.motionBlur(shutter);
    shoot();
    EXPECT_EQ(streak(5.04, 54), 0);
    loseContext();
    EXPECT_EQ(streak(5.06, 55), 0);
}

TEST_P(Streaks, AMovingEntitySpreadsBothWaysButNotWhilePausedNorOverWhatIsInFront) {
    assets.materials.add("red", {.shading = Shading::unlit, .color = red});
    World world;
    const Entity post =
        world.spawn(Transform{.position = {-2 * speed / 60, 0, 0}, .scale = {4, 40, 1}}, Renderable{"quad", "red"});
    double seconds = 0;
    const auto picture = [&] {
        beginAt(seconds += 1.0 / 60, 0);
        frame.draw(world);
        frame.draw("quad", {{0, 4, 1}, noRotation, {4, 2, 1}}, {.material = "flat", .tint = green});
        return shoot();
    };
    Image image;
    for (int tick = 0; tick < 2; ++tick) {
        world.beginTick();
        world.get<Transform>(post).position.x += speed / 60;
        image = picture();
    }
    for (const int edge : {60, 100}) EXPECT_NEAR(streakAt(image, edge), 16, 1.5f);
    EXPECT_NEAR(redAt(image, 104, 60), 0.22f, 0.07f);
    EXPECT_TRUE(shows(image.at(99, 20), green));
    EXPECT_EQ(streakAt(picture(), 100), 0);

    world.beginTick();
    world.teleport(post, {.position = right, .scale = {4, 40, 1}});
    EXPECT_EQ(streakAt(picture(), 110), 0);
}

TEST_P(Streaks, ACarThatTheCameraFollowsStaysSharpWhileTheRoadBlurs) {
    enum class Way : std::uint8_t { world, entity, model };
    makeRenderer({.samples = 4}, true);
    assets.materials.add("green", {.shading = Shading::unlit, .color = green});
    double seconds = 0;
    for (const Way way : {Way::world, Way::entity, Way::model}) {
        World world;
        const Entity car =
            world.spawn(Transform{{-3 * speed / 60, 3, 2}, noRotation, Vec3{2}}, Renderable{"sphere", "green"});
        const auto picture = [&](const MotionBlur& blur) {
            beginAt(seconds += 1.0 / 60, 0, blur, 0.5f);
            const Transform place = frame.transformOf(world, car);
            frame.camera({.position = {place.position.x, 0, 6}, .target = {place.position.x, 0, 0}, .fovDegrees = 90});
            drawPost(-speed / 120);
            if (way == Way::world) frame.draw(world);
            if (way == Way::entity) frame.draw(world, car, {});
            if (way == Way::model)
                frame.moving({right * speed}, [&] { frame.draw("sphere", place, {.material = "green"}); });
            return shoot();
        };
        Image blurred;
        for (int tick = 0; tick < 3; ++tick) {
            world.beginTick();
            world.get<Transform>(car).position.x += speed / 60;
            blurred = picture(shutter);
        }
        const Image sharp = picture({.shutterSeconds = 0});
        EXPECT_NEAR(streakAt(blurred, 100, 90), 16, 1);
        for (std::size_t i = 0; i < sharp.pixels().size(); ++i)
            ASSERT_NEAR(blurred.pixels()[i].g, sharp.pixels()[i].g, 2) << "at pixel " << i;
    }
}

TEST_P(Streaks, EachViewHasItsOwnMotionThoughTheListOfViewsChanges) {
    assets.images.add("feed", Image{{16, 16}});
    Image image;
    for (const float step : {-1.f, 0.f}) {
        begin();
        frame.time(1 + step / 50.0);
        frame.motionBlur({.shutterSeconds = 0.01f, .maxLength = 0.2f});
        drawPost(0);
        if (step == 0) frame.view({.camera = cameraAt(3), .texture = "feed"});
        frame.view({.camera = Camera::showing({{-8, -3}, {8, 3}}), .viewport = {{0, 0}, {1, 0.5f}}});
        frame.view({.camera = Camera::showing(Rect{{-8, -3}, {8, 3}}.moved({step * speed / 50, 1})),
                    .viewport = {{0, 0.5f}, {1, 1}}});
        image = shoot();
    }
    EXPECT_EQ(streakAt(image, 100, 30), 0);
    EXPECT_NEAR(streakAt(image, 100, 90), 8, 1);
}

} // namespace
} // namespace orrery::test
