#include "studio.hpp"

namespace orrery::test {
namespace {

const std::array<Vec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
constexpr std::array<Color, 6> hues{{red, {0, 1, 1}, green, magenta, blue, {1, 1, 0}}};

struct Reflections : Studio {
    Camera camera{.position = Vec3{1, 0.8f, 1.2f} * 30.f, .orthographicHeight = 1.1f};

    Reflections() {
        assets.models.add("ball", Model::of(MeshBuilder{}.segments(96).sphere(0.5f).mesh()));
        assets.materials.add("chrome", {.color = black, .specular = 0, .mirror = 1, .reflection = Reflection::live});
    }

    Image lookAlong(Vec3 direction, Id sky, Vec3 top = up) {
        begin();
        frame.camera({.position = Vec3{0}, .target = direction, .top = top, .fovDegrees = 80});
        frame.sky(sky);
        return shoot();
    }

    /// By the law of reflection: where the ball's normal is halfway between the eye and the thing.
    testing::AssertionResult mirrors(const Image& image, Color hue, Vec3 direction) const {
        const Vec3 normal = glm::normalize(glm::normalize(camera.position) + glm::normalize(direction));
        return near({middleOf(image, hue), 0}, {camera.project(normal * 0.5f, size), 0}, 1);
    }

    Image shootMarkers(const std::array<Vec3, 6>& markers) {
        begin();
        frame.camera(camera);
        frame.probe({});
        frame.draw("ball", {}, {.material = "chrome"});
        for (std::size_t i = 0; i < 6; ++i)
            frame.draw("sphere", {markers[i] * 10.f, noRotation, Vec3{2.5f}}, {.material = "flat", .tint = hues[i]});
        return shoot();
    }
};

ORRERY_ON_EVERY_VARIANT(Reflections);

TEST_P(Reflections, EachPictureOfASkyBoxIsOnItsSideAndUpright) {
    std::array<Image, 6> pictures;
    for (std::size_t i = 0; i < 6; ++i)
        pictures[i] = painted(16, [&](int x, int y) { return x < 8 && y < 8 ? white : hues[i]; });
    assets.skies.add("box", Sky::box(pictures));
    const std::array<Vec3, 6> tops{up, up, -forward, forward, up, up};
    for (std::size_t i = 0; i < 6; ++i) {
        const Image image = lookAlong(axes[i], "box", tops[i]);
        EXPECT_TRUE(shows(at(image, -3, 3), white)) << i;
        for (const Vec2 other : {Vec2{3, 3}, Vec2{-3, -3}})
            EXPECT_TRUE(shows(at(image, other.x, other.y), hues[i])) << i;
    }
}

TEST_P(Reflections, ASkySphereHasTheMiddleOfItsPictureInFront) {
    assets.skies.add("sphere", Sky::sphere(painted(64, [](int x, int y) {
                         return y < 12 ? white : hues[static_cast<std::size_t>((x + 8) / 16)];
                     })));
    for (const auto& [direction, color] :
         {std::pair{-right, hues[1]}, {forward, hues[2]}, {right, hues[3]}, {up + right * 0.1f, white}})
        EXPECT_TRUE(shows(at(lookAlong(direction, "sphere"), 0, 0), color));
}

TEST_P(Reflections, GeneratedSkiesHaveTheirColoursAndTheSunItsDisc) {
    assets.skies.add("day", Sky::daylight({.zenith = blue, .ground = red, .glow = black, .clouds = 0, .side = 32}));
    EXPECT_TRUE(shows(at(lookAlong(up, "day", forward), 0, 0), blue, 6));
    EXPECT_TRUE(shows(at(lookAlong(-up, "day", forward), 0, 0), red, 2));

    assets.skies.add("night", Sky::nebula({.first = black, .second = black, .stars = 0, .side = 8}));
    const Vec3 dark = totalLight(lookAlong(forward, "night"));
    frame.light(Sun{.direction = {-0.3f, 0, 1}, .color = green, .discDegrees = 8});
    EXPECT_TRUE(near({middleOf(shoot(), green), 0}, {80 + 0.3f * 60 / std::tan(radians(40)), 60, 0}, 0.5f));
    assets.skies.add("night", Sky::nebula({.first = black, .second = black, .side = 128}));
    EXPECT_GT(totalLight(lookAlong(forward, "night")).g, dark.g + 10);
}

TEST_P(Reflections, TheSkyLightsWhatFacesIt) {
    assets.skies.add("half", Sky::of(32, [](Vec3 direction) { return direction.x > 0 ? red : blue; }));
    frame.begin(size);
    frame.camera(Camera::showing({{-8, -6}, {8, 6}}));
    frame.sky("half");
    frame.draw("ball", wall, {.material = "matte"});
    const Image image = shoot();
    for (const float x : {-3.05f, 0.05f, 2.05f})
        EXPECT_TRUE(shows(at(image, x, 0), Color{4 + x, 0, 4 - x} * (0.5f / 8), 2)) << x;
}

TEST_P(Reflections, AMirrorShowsTheSkyByTheLawOfReflectionAndRoughMetalBlursIt) {
    assets.skies.add("spots", Sky::of(64, [](Vec3 direction) {
                         for (std::size_t i = 0; i < 6; ++i) {
                             if (glm::dot(glm::normalize(direction), axes[i]) > 0.99f) return hues[i];
                         }
                         return black;
                     }));
    frame.camera(camera);
    frame.sky("spots");
    frame.draw("sphere", {-camera.position, noRotation, Vec3{9}}, {.material = "flat", .tint = black});
    frame.draw("ball", {}, {.material = "chrome"});
    const Image image = shoot();
    for (std::size_t i = 0; i < 6; ++i) EXPECT_TRUE(mirrors(image, hues[i], axes[i])) << i;

    assets.materials.add("chrome", {.shading = Shading::physical, .metallic = 1, .roughness = 0.7f});
    const Image rough = shoot();
    EXPECT_TRUE(std::isnan(middleOf(rough, red).x));
    EXPECT_NEAR(totalLight(rough).r, totalLight(image).r, totalLight(image).r / 2);
}

TEST_P(Reflections, ASphereMappedBallLooksLikeItsMapFromAnySide) {
    assets.images.add("map", painted(64, [](int x, int y) {
                          return std::abs(x * 2 - 39) < 8 && std::abs(y * 2 - 23) < 8 ? red : black;
                      }));
    assets.materials.add(
        "chrome",
        {.color = black, .specular = 0, .mirror = 1, .reflection = Reflection::sphereMap, .sphereMap = "map"});
    camera.orthographicHeight = 1;
    frame.camera(camera);
    frame.draw("ball", {}, {.material = "chrome"});
    EXPECT_TRUE(near({middleOf(shoot(), red), 0}, {20 + 120 * 20 / 64.f, 120 * 12 / 64.f, 0}, 1));
}

TEST_P(Reflections, SixMarkersAppearInAMirrorBallWhereTheLawPutsThemAndFollowWhenTheyMove) {
    std::array markers = axes;
    for (const Vec3 nudge : {Vec3{0}, Vec3{0.3f, 0.45f, 0.15f}, Vec3{0.2f, -0.35f, 0.4f}}) {
        for (std::size_t i = 0; i < 6; ++i) markers[i] = glm::normalize(axes[i] + nudge);
        const Image image = shootMarkers(markers);
        for (std::size_t i = 0; i < 6; ++i) EXPECT_TRUE(mirrors(image, hues[i], markers[i])) << i;
    }
}

TEST_P(Reflections, AProbeStartsWholeAndThenKeepsToItsBudgetOfFaces) {
    makeRenderer({.samples = 1, .probeFacesPerFrame = 2});
    shootMarkers(axes);
    EXPECT_EQ(renderer->stats().probeFaces, 6);
    std::array markers = axes;
    for (Vec3& marker : markers) marker = glm::normalize(marker + 0.3f);
    for (const int expected : {2, 4, 6}) {
        const Image image = shootMarkers(markers);
        int moved = 0;
        for (std::size_t i = 0; i < 6; ++i) moved += mirrors(image, hues[i], markers[i]) ? 1 : 0;
        EXPECT_EQ(std::pair(moved, renderer->stats().probeFaces), std::pair(expected, 2));
    }
}

TEST_P(Reflections, WhatIsNotReflectedIsLeftOutOfTheProbe) {
    shootMarkers(axes);
    frame.draw("sphere", {axes[0] * 5.f, noRotation, Vec3{3}}, {.material = "flat", .tint = black, .reflected = false});
    frame.draw("sphere", {axes[2] * 5.f, noRotation, Vec3{3}}, {.material = "flat", .tint = black});
    const Image image = shoot();
    EXPECT_TRUE(mirrors(image, hues[0], axes[0]));
    EXPECT_FALSE(mirrors(image, hues[2], axes[2]));
}

} // namespace
} // namespace orrery::test
