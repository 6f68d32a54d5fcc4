#include <render/studio.hpp>
#include <support/allocations.hpp>

#include <orrery/render/decal_marks.hpp>

namespace orrery::test {
namespace {

/// Most look down on the ground, where `at(x, -z)` is the pixel of a point.
struct Decals : Studio {
    static constexpr Camera overhead{
        .position = up * 20.f, .top = forward, .orthographicHeight = 12, .farDistance = 50};
    static constexpr Camera oblique{.position = {1, 5, 8}};
    static constexpr Transform ground{.position = {0, -0.5f, 0}, .scale = {60, 1, 60}};

    Decals() { assets.images.add("solid", Image{{1, 1}, {255, 255, 255, 255}}); }

    static ProjectedDecal square(Vec3 position, float side, Color tint) {
        return {.transform = ProjectedDecal::at(position, up, side), .image = "solid", .tint = tint};
    }

    /// The ground is white, and so is the light.
    void beginOver(const Camera& camera = overhead) {
        begin();
        frame.camera(camera);
        frame.light(Ambient{white, white});
        frame.draw("cube", ground, {.material = "flat"});
    }

    static int largestDifference(const Image& a, const Image& b, Rect within) {
        int worst = 0;
        for (int i = 0; i < size.x * size.y; ++i) {
            const Pixel p = a.at(i % size.x, i / size.x);
            const Pixel q = b.at(i % size.x, i / size.x);
            if (within.contains(Vec2{i % size.x, i / size.x}))
                worst = std::max({worst, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)});
        }
        return worst;
    }
};
ORRERY_ON_EVERY_VARIANT(Decals);

TEST_P(Decals, AnImageLiesUprightWithinItsBoxOnAFloorAndOnAWall) {
    assets.images.add("corners", painted(16, [](int x, int y) {
                          return std::array{red, green, blue, black.faded(0)}[(x / 8 + y / 8 * 2) & 3];
                      }));
    for (const Vec3 normal : {up, Vec3{0, 0, 1}}) {
        if (normal == up) {
            beginOver();
        } else {
            begin();
            frame.light(Ambient{white, white});
            frame.draw("quad", {.scale = Vec3{20}}, {.material = "flat"});
        }
        frame.decal({.transform = ProjectedDecal::at({}, normal, 6), .image = "corners"});
        const Image image = shoot();
        EXPECT_TRUE(shows(at(image, -2, 2), red));
        EXPECT_TRUE(shows(at(image, 2, 2), green));
        EXPECT_TRUE(shows(at(image, -2, -2), blue));
        for (const Vec2 bare : {Vec2{2, -2}, Vec2{-3.1f, 2}, Vec2{2, 3.1f}})
            EXPECT_TRUE(shows(at(image, bare.x, bare.y), white));
        loseContext();
    }
}

TEST_P(Decals, ItIsLitShadowedOccludedAndFoggedAsAPaintedSurfaceWouldBe) {
    assets.materials.add("paint", {.color = {0.8f, 0.3f, 0.1f}, .specular = 0});
    assets.materials.add("varnish",
                         {.shading = Shading::physical, .color = {0.8f, 0.3f, 0.1f}, .metallic = 0, .roughness = 0.5f});
    makeRenderer({.samples = 1, .shadowMapSize = 256, .reflectionProbeSize = 16});
    for (const bool shiny : {false, true}) {
        const auto picture = [&](Id material, bool decal) {
            begin();
            frame.camera(oblique);
            frame.light(Ambient{});
            frame.light(Sun{.direction = {0.5f, -1, 0.3f}, .color = white * 0.6f, .shadowDistance = 20});
            frame.light(PointLight{{2, 1, 1}, blue, 5});
            frame.heightFog({});
            frame.ambientOcclusion();
            frame.reflectionProbe({.box = Box::around({}, Vec3{20})});
            frame.draw("cube", ground, {.material = material, .reflected = false});
            frame.draw("cube", {{-2, 2, 0}, noRotation, Vec3{2}}, {.material = "matte"});
            if (decal)
                frame.decal({.transform = {.scale = {50, 0.5f, 50}},
                             .image = "solid",
                             .tint = {0.8f, 0.3f, 0.1f},
                             .roughness = shiny ? std::optional{0.5f} : std::nullopt});
            return shoot();
        };
        const Image painted = picture(shiny ? Id{"varnish"} : Id{"paint"}, false);
        EXPECT_LE(largestDifference(painted, picture("matte", true), {{0, 52}, {160, 120}}), 4) << shiny;
    }
}

TEST_P(Decals, ANormalMapBendsTheLightAndAnEmissiveMapGlows) {
    assets.images.add("leaning", Image{{1, 1}, {204, 128, 230, 255}}); // 0.6 to the right, and 0.8 out
    assets.images.add("embers", Image{{1, 1}, {0, 255, 0, 255}});
    beginOver();
    frame.light(Ambient{black, black});
    frame.light(Sun{.direction = {-1, -1, 0}, .color = red});
    ProjectedDecal decal = square({}, 4, white * 0.5f);
    decal.normalMap = "leaning";
    decal.emissive = white * 0.25f;
    decal.emissiveMap = "embers";
    frame.decal(decal);
    EXPECT_TRUE(shows(at(shoot(), 0, 0), {0.5f * 1.4f / std::sqrt(2.f), 0.25f, 0}));
}

TEST_P(Decals, ItFadesWithTheSurfacesAngleAndTowardsTheEndsOfItsBox) {
    const auto darkness = [&](float tiltDegrees, float lift) {
        beginOver();
        frame.decal({.transform = {up * lift, exact::angleAxis(radians(tiltDegrees), right), Vec3{4}},
                     .image = "solid",
                     .tint = black});
        return 1 - at(shoot(), 0, 0).color().r;
    };
    EXPECT_NEAR(darkness(55, 0), 1, 0.01f);
    EXPECT_NEAR(darkness(70, 0), (0.342f - 0.1736f) / (0.5f - 0.1736f), 0.02f);
    EXPECT_NEAR(darkness(85, 0), 0, 0.01f);
    EXPECT_NEAR(darkness(0, 0.9f), 1, 0.01f);
    EXPECT_NEAR(darkness(0, -1.5f), 0.5f, 0.02f);
    EXPECT_NEAR(darkness(0, 2.1f), 0, 0.01f);
}

TEST_P(Decals, ACameraWithinTheBoxAndAMirrorSeeItFarFromTheOrigin) {
    const Vec3 far{3000, 0, -2000};
    begin();
    frame.camera({.position = far + Vec3{0, 1, 3}, .target = far + up});
    frame.draw("cube", {far + ground.position, noRotation, ground.scale}, {.material = "flat"});
    frame.mirror({{far + up * 2.f, noRotation, {2, 4, 1}}});
    frame.decal({.transform = {far, noRotation, {-30, 4, 30}}, .image = "solid", .tint = black.faded(0.5f)});
    const Image image = shoot();
    EXPECT_TRUE(shows(image.at(10, 110), white * 0.5f));
    EXPECT_TRUE(shows(image.at(80, 85), white * 0.5f, 2));
}

TEST_P(Decals, AThousandTakeADrawCallForEachImageAndKeepTheirOrder) {
    assets.images.add("other", Image{{1, 1}, {255, 255, 255, 255}});
    const auto describe = [&] {
        beginOver();
        ProjectedDecal top = square({4, 0, 0}, 2, blue);
        top.order = 1;
        frame.decal(top);
        for (int i = 0; i < 1000; ++i) {
            ProjectedDecal decal = square({i % 2 == 0 ? -4 : 4, 0, 0}, 0.5f, i < 998 ? red : green);
            if (i % 2 == 1) decal.image = "other";
            frame.decal(decal);
        }
    };
    beginOver();
    shoot();
    const int without = renderer->stats().drawCalls;
    describe();
    const Image image = shoot();
    EXPECT_LE(renderer->stats().drawCalls, without + 3);
    EXPECT_TRUE(shows(at(image, -4, 0), green));
    EXPECT_TRUE(shows(at(image, 4, 0), blue));
}

TEST_P(Decals, PastTheLimitTheSmallestAreLeftOut) {
    makeRenderer({.samples = 1, .maxDecals = 2});
    beginOver();
    for (const float side : {2.f, 1.f, 3.f}) frame.decal(square({4 * side - 8, 0, 0}, side, black));
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -4, 0), white));
    EXPECT_TRUE(shows(at(image, 0, 0), black));
    EXPECT_TRUE(shows(at(image, 4, 0), black));
}

TEST_P(Decals, ItKeepsOffModelsAndEntitiesOnOtherLayers) {
    World world;
    world.spawn(Transform{{-3, 0, 0}}, Renderable{"cube", "flat"}, RenderLayers{1u << 31});
    world.spawn(Transform{{-3, 0, 3}}, Renderable{"cube", "flat"});
    beginOver();
    frame.draw(world);
    frame.onLayers(2, [&] { frame.draw("cube", {{3, 0, 0}}, {.material = "flat"}); });
    frame.decal(square({}, 10, black));
    ProjectedDecal onCar = square({}, 10, red.faded(0.5f));
    onCar.receivers = 2;
    frame.decal(onCar);
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -3, 0), white));
    EXPECT_TRUE(shows(at(image, -3, -3), black));
    EXPECT_TRUE(shows(at(image, 3, 0), {1, 0.5f, 0.5f}));
    EXPECT_TRUE(shows(at(image, 0, 0), black));
}

TEST_P(Decals, WithMsaaWhatStandsOverItHasTheOutlineThatItWouldHaveOverPaint) {
    makeRenderer({.samples = 4}, true);
    const auto picture = [&](bool decal) {
        begin();
        frame.camera(oblique);
        frame.draw("cube", ground, {.material = "flat", .tint = decal ? white : black});
        frame.onLayers(
            2, [&] { frame.draw("sphere", {up * 1.6f, noRotation, Vec3{2}}, {.material = "flat", .tint = red}); });
        if (decal) frame.decal({.transform = {.scale = {50, 0.5f, 50}}, .image = "solid", .tint = black});
        return shoot();
    };
    EXPECT_LE(largestDifference(picture(false), picture(true), {{40, 25}, {120, 120}}), 1);
}

TEST_P(Decals, ATrailIsEquallyDarkAllAlongACurve) {
    for (const int samples : {1, 4}) {
        makeRenderer({.samples = samples}, true);
        SkidTrail trail{{.decal = {.image = "solid", .tint = black.faded(0.5f)}, .width = 1, .linkLength = 1.2f}};
        for (int step = 0; step <= 100; ++step) {
            const Vec2 place = exact::onCircle(0.05f * static_cast<float>(step)) * 4.f;
            trail.extend({place.x, 0, -place.y});
        }
        beginOver();
        trail.draw(frame);
        const Image image = shoot();
        int inside = 0;
        for (int i = 0; i < size.x * size.y; ++i) {
            const Int2 cell{i % size.x, i / size.x};
            const Vec2 place = (Vec2{cell} - Vec2{79.5f, 59.5f}) / Vec2{10, -10};
            const Pixel pixel = image.at(i % size.x, i / size.x);
            ASSERT_GE(pixel.r, Pixel::of(white * 0.5f).r - 2);
            if (std::abs(glm::length(place) - 4) > 0.3f || (place.x > 0 && place.y < 0.3f)) continue;
            ASSERT_TRUE(shows(pixel, white * 0.5f)) << place.x << " " << place.y;
            ++inside;
        }
        EXPECT_GT(inside, 1000);
    }
}

TEST(DecalKeepers, MarksFadeCoolAndMakeRoomForNewOnes) {
    Frame frame;
    DecalMarks marks{2};
    for (const int order : {1, 2, 3})
        marks.add({.emissive = red, .order = order}, {.seconds = 4, .fadeSeconds = 2, .glowSeconds = 6});
    marks.update(3);
    marks.draw(frame);
    ASSERT_EQ(frame.list().decals.size(), 2);
    const ProjectedDecal& oldest = frame.list().decals[0].item;
    EXPECT_EQ(oldest.order, 2);
    EXPECT_FLOAT_EQ(oldest.tint.a, 0.5f);
    EXPECT_FLOAT_EQ(oldest.emissive.r, 0.25f);

    frame.begin({1, 1});
    marks.update(1);
    marks.draw(frame);
    EXPECT_TRUE(frame.list().decals.empty());
}

TEST(DecalKeepers, ATrailBreaksWhereTheWheelLiftsOrJumpsAndItsOldestLinksGo) {
    SkidTrail trail{{.linkLength = 1, .life = {.seconds = 10}, .capacity = 8}};
    const auto links = [&] {
        Frame frame;
        trail.draw(frame);
        return frame.list().decals.size();
    };
    for (const float x : {0.f, 0.f, 0.5f, 1.f, 1.f, 2.f}) trail.extend(right * x);
    EXPECT_EQ(links(), 2);
    trail.update(6);
    trail.lift();
    for (const float x : {3.f, 4.f, 50.f, 51.f}) trail.extend(right * x);
    EXPECT_EQ(links(), 4);
    trail.update(6);
    EXPECT_EQ(links(), 2);
    for (int x = 52; x < 99; ++x) trail.extend(right * static_cast<float>(x));
    EXPECT_EQ(links(), 8);
    trail.update(10);
    EXPECT_EQ(links(), 0);
}

} // namespace
} // namespace orrery::test
