#include <render/studio.hpp>

#include <cmath>

namespace orrery::test {
namespace {

struct LowFog : Studio {
    static constexpr HeightFog mist{.color = {0.2f, 0.4f, 0.8f}, .density = 0.06f, .height = -1, .falloffHeight = 3};
    static constexpr Camera eye{.position = {0, 2, 12}, .target = {0, 2, 0}, .nearDistance = 0.01f};
    static constexpr Transform backdrop{.scale = Vec3{60}};

    /// By the midpoint rule, and not by the closed form.
    static float hidden(const HeightFog& fog, Vec3 from, Vec3 to) {
        constexpr int steps = 2000;
        double depth = 0;
        for (int i = 0; i < steps; ++i) {
            const float y = glm::mix(from.y, to.y, (static_cast<float>(i) + 0.5f) / steps);
            depth += fog.density * (fog.falloffHeight > 0 ? std::exp((fog.height - y) / fog.falloffHeight) : 1);
        }
        return std::min(static_cast<float>(1 - std::exp(-depth * glm::distance(from, to) / steps)), fog.color.a);
    }

    static Vec3 seenAt(Int2 pixel, float depth) { return eye.unproject(Vec2{pixel} + 0.5f, size, depth); }

    void beginIn(const HeightFog& fog) {
        begin();
        frame.camera(eye);
        frame.heightFog(fog);
    }
};
ORRERY_ON_EVERY_VARIANT(LowFog);

TEST_P(LowFog, ALitSurfaceIsHiddenByTheIntegralOfTheDensity) {
    HeightFog even = mist;
    even.falloffHeight = 0;
    HeightFog thin = mist;
    thin.color.a = 0.3f;
    HeightFog distant = mist;
    distant.startDistance = 7;
    for (const HeightFog& fog : {mist, even, thin, distant}) {
        beginIn(fog);
        frame.light(Sun{.direction = {0, 0, -1}, .color = red});
        frame.draw("quad", backdrop, {.material = "matte"});
        const Image image = shoot();
        for (const Int2 pixel : {Int2{80, 60}, Int2{10, 5}, Int2{150, 110}, Int2{60, 90}}) {
            const Vec3 point = seenAt(pixel, 12);
            const Vec3 from = eye.position + glm::normalize(point - eye.position) * fog.startDistance;
            EXPECT_TRUE(shows(image.at(pixel.x, pixel.y), mix(red * 0.5f, fog.color, hidden(fog, from, point))));
        }
    }
}

TEST_P(LowFog, TheSkyIsHiddenAtTheHorizonAndGlowsTowardsTheSun) {
    HeightFog fog = mist;
    fog.sunGlow = 0.5f;
    beginIn(fog);
    const Vec3 toSun = glm::normalize(seenAt({80, 70}, 1) - eye.position);
    frame.light(Sun{.direction = -toSun, .color = red});
    frame.background({green, green});
    const Image image = shoot();
    EXPECT_TRUE(shows(image.at(80, 70), {0.7f, 0.4f, 0.8f}));
    const Vec3 aside = toSun * std::cos(radians(fog.glowDegrees)) + right * std::sin(radians(fog.glowDegrees));
    const Int2 halfway{eye.project(eye.position + aside, size)};
    EXPECT_TRUE(shows(image.at(halfway.x, halfway.y), {0.45f, 0.4f, 0.8f}, 2));

    beginIn(mist);
    frame.background({green, green});
    EXPECT_TRUE(shows(shoot().at(80, 10), mix(green, mist.color, hidden(mist, eye.position, seenAt({80, 10}, 200)))));
}

TEST_P(LowFog, TransparentThingsAndParticlesAreFoggedAtTheirOwnDistance) {
    assets.images.add("white", Image{{1, 1}, {255, 255, 255, 255}});
    const Vec3 point = seenAt({80, 60}, 6);
    const float behind = hidden(mist, eye.position, seenAt({80, 60}, 12));
    const float before = hidden(mist, eye.position, point);
    const Color backdropLight = mix(black, mist.color, behind);
    const auto middle = [&](auto draw) {
        beginIn(mist);
        frame.draw("quad", backdrop, {.material = "flat", .tint = black});
        draw();
        return shoot().at(80, 60);
    };
    const auto particle = [&](Blend blend) {
        frame.draw(Particles{
            .count = 1,
            .area = {point, point},
            .scatter = 0,
            .look = {.size = {1, 1}, .color = {red.faded(0.5f), red.faded(0.5f)}, .texture = "white", .blend = blend}});
    };
    const Color blended = mix(backdropLight, mix(red, mist.color, before), 0.5f);
    EXPECT_TRUE(
        shows(middle([&] { frame.draw("quad", {point}, {.material = "flat", .tint = red.faded(0.5f)}); }), blended));
    EXPECT_TRUE(shows(middle([&] { particle(Blend::alpha); }), blended));
    EXPECT_TRUE(shows(middle([&] { particle(Blend::additive); }),
                      {backdropLight.r + 0.5f * (1 - before), backdropLight.g, backdropLight.b}));
}

TEST_P(LowFog, APondShowsTheFogAlongTheBentRay) {
    beginIn(mist);
    frame.draw("quad", backdrop, {.material = "flat", .tint = red});
    frame.mirror({{.rotation = exact::angleAxis(radians(-90), right), .scale = Vec3{40}}});
    const Vec3 virtualPoint = seenAt({80, 100}, 12);
    const Vec3 bounce = glm::mix(eye.position, virtualPoint, 2 / (2 - virtualPoint.y));
    const float clear =
        (1 - hidden(mist, eye.position, bounce)) * (1 - hidden(mist, bounce, virtualPoint * Vec3{1, -1, 1}));
    EXPECT_TRUE(shows(shoot().at(80, 100), mix(mist.color, red, clear), 2));
}

TEST_P(LowFog, ItLiesOverLinearFogInAnOrthographicViewAndAViewsOwnFogReplacesIt) {
    HeightFog fog = mist;
    fog.startDistance = 90;
    begin();
    frame.heightFog(fog);
    frame.fog({green, 0, 200});
    frame.draw("quad", backdrop, {.material = "flat", .tint = red});
    frame.view({.camera = eye, .viewport = {{0, 0}, {0.25f, 0.25f}}, .fog = Fog{}});
    const Image image = shoot();
    EXPECT_TRUE(
        shows(image.at(80, 60), mix(mix(red, green, 0.5f), fog.color, hidden(fog, {0, -0.05f, 9.9f}, {0, -0.05f, 0}))));
    EXPECT_TRUE(shows(image.at(20, 15), red));
}

} // namespace
} // namespace orrery::test
