#include "material_studio.hpp"

namespace orrery::test {
namespace {

class Glass : public MaterialStudio {
protected:
    /// It reflects nothing, so all that it shows has come through.
    static Material glass(Color color, float thickness = 0, float roughness = 0) {
        return {.shading = pbr,
                .color = color,
                .roughness = roughness,
                .dielectric = {.strength = 0},
                .transmission = {1, thickness}};
    }

    static Transform pane(float x, float z, float side = 2) { return {{x, 0, z}, noRotation, Vec3{side}}; }

    /// Lights all that is to the right of `x`.
    void backdrop(float x = -8) { frame.draw("quad", {{x + 10, 0, -9}, noRotation, Vec3{20}}, {.material = "flat"}); }
};
INSTANTIATE_TEST_SUITE_P(Render, Glass, testing::ValuesIn(pipelineVariants()), variantName);

TEST_P(Glass, PassesWhatItDoesNotReflectInItsOwnColour) {
    backdrop();
    Material material{.shading = pbr, .color = {1, 0.5f, 0}, .roughness = 0, .transmission = {1}};
    swatch(-4, material);
    material.transmission.map = texel({51, 0, 0});
    swatch(0, material);
    material.metallic = 1;
    swatch(4, material);
    for (const int divisor : {0, 1, 2}) {
        makeRenderer({.samples = 4, .refractionDivisor = divisor});
        const Image image = shoot();
        EXPECT_TRUE(shows(at(image, -4, 0), {0.96f, 0.48f, 0})) << divisor;
        EXPECT_TRUE(shows(at(image, 0, 0), Color{0.96f, 0.48f, 0} * 0.2f)) << divisor;
        EXPECT_TRUE(shows(at(image, 4, 0), black)) << divisor;
    }
}

TEST_P(Glass, AbsorbsByTheBeerLambertLawInTheWorldsUnits) {
    backdrop();
    Material material = glass(white, 1);
    material.transmission.attenuationColor = {0.25f, 0.5f, 1};
    material.transmission.attenuationDistance = 2;
    draw("cube", pane(-5, 0, 1), material);
    draw("cube", pane(0, 0, 4), material);
    material.transmission.thicknessMap = texel({0, 0, 0});
    draw("cube", pane(5, 0), material);
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -5, 0), {0.5f, std::sqrt(0.5f), 1}));
    EXPECT_TRUE(shows(at(image, 0, 0), {0.0625f, 0.25f, 1}));
    EXPECT_TRUE(shows(at(image, 5, 0), white));
}

TEST_P(Glass, BendsLightBySnellsLaw) {
    backdrop(0);
    draw("quad", {{}, exact::angleAxis(pi / 4, up), {6, 2, 1}}, glass(white, 4));
    const Image image = shoot();
    // The slab faces right, so a ray in it goes left.
    const float shift = 4 * std::sin(pi / 4 - std::asin(std::sin(pi / 4) / 1.5f));
    EXPECT_TRUE(shows(at(image, shift - 0.15f, 0), black));
    EXPECT_TRUE(shows(at(image, shift + 0.15f, 0), white));
}

TEST_P(Glass, BlursMoreAsItIsRougherUnlessItsIorIsOne) {
    const auto spill = [&](float roughness, float ior) {
        begin();
        backdrop(0);
        Material material = glass(white, 0, roughness);
        material.ior = ior;
        draw("quad", wall, material);
        return at(shoot(), -0.45f, 0).color().r;
    };
    EXPECT_EQ(spill(0, 1.5f), 0);
    EXPECT_EQ(spill(1, 1), 0);
    EXPECT_GT(spill(0.6f, 1.5f), 0.05f);
    EXPECT_GT(spill(0.9f, 1.5f), spill(0.6f, 1.5f) + 0.05f);
}

TEST_P(Glass, ShowsTheGlassAndTheBlendedModelsBehindItAndLiesUnderThoseInFront) {
    backdrop();
    const Id solid = named(glass({1, 1, 0.5f}, 0.1f));
    frame.draw("quad", pane(0, 3), {.material = "flat", .tint = black.faded(0.5f)});
    frame.draw("quad", pane(0, 2), {.material = solid});
    frame.draw("quad", pane(0, 1), {.material = solid});
    draw("quad", pane(0, 0), glass({1, 0.5f, 1}));
    frame.draw("quad", pane(0, -1), {.material = "flat", .tint = Color{0, 1, 1}.faded(0.25f)});
    draw("quad", pane(0, -2), glass({1, 0.5f, 1}, 0, 0.2f));
    for (const int divisor : {0, 1}) {
        makeRenderer({.samples = 1, .refractionDivisor = divisor});
        EXPECT_TRUE(shows(at(shoot(), 0, 0), Color{0.75f, 0.625f * 0.5f, 0.25f} * 0.5f)) << divisor;
    }
}

TEST_P(Glass, TheNearestLayersKeepTheirCopiesWhenThereAreTooMany) {
    backdrop();
    for (int i = 0; i < 3; ++i) draw("quad", pane(0, static_cast<float>(i)), glass({1, 1, 0.5f}, 0.1f));
    for (int i = 1; i < 4; ++i) draw("quad", pane(0, static_cast<float>(-i)), glass({0.5f, 1, 1}, 0.1f));
    EXPECT_TRUE(shows(at(shoot(), 0, 0), {0.5f, 1, 0.125f}));
}

TEST_P(Glass, ThinPanesSideBySideOrStackedAreInstanced) {
    backdrop();
    const Id thin = named(glass({1, 0.75f, 1}));
    for (int i = 0; i < 6; ++i) frame.draw("quad", pane(0, static_cast<float>(-i)), {.material = thin});
    EXPECT_TRUE(shows(at(shoot(), 0, 0), {1, std::pow(0.75f, 6.f), 1}, 2));
    const int stacked = renderer->stats().drawCalls;
    begin();
    backdrop();
    const Id thick = named(glass(white, 1));
    for (int i = -3; i < 4; ++i) frame.draw("cube", pane(static_cast<float>(2 * i), 0, 1), {.material = thick});
    shoot();
    EXPECT_EQ(renderer->stats().drawCalls, stacked - 1);
}

TEST_P(Glass, BothWallsOfAHollowThingTintAndAFadeLetsMoreThrough) {
    backdrop();
    Material bubble = glass({1, 0.5f, 1});
    bubble.twoSided = true;
    draw("cube", pane(-4, 0), bubble);
    bubble.roughness = 0.2f;
    draw("cube", pane(0, 0), bubble);
    frame.draw("cube", pane(4, 0), {.material = named(glass({1, 0.5f, 1}, 1)), .tint = white.faded(0.5f)});
    const Image image = shoot();
    for (const float x : {-4.f, 0.f}) EXPECT_TRUE(shows(at(image, x, 0), {1, 0.25f, 1})) << x;
    EXPECT_TRUE(shows(at(image, 4, 0), {1, 0.75f, 1}));
}

TEST_P(Glass, ClearGlassAddsNoFog) {
    backdrop();
    frame.fog({blue, 0, 300});
    draw("quad", pane(-3, 0), glass(white));
    draw("quad", pane(3, 0), glass(white, 1));
    const Image image = shoot();
    EXPECT_LT(at(image, 0, 0).r, 252);
    for (const float x : {-3.f, 3.f}) EXPECT_TRUE(shows(at(image, x, 0), at(image, 0, 0).color()));
}

TEST_P(Glass, CastsAShadowOnlyWhereItIsOpaque) {
    assets.images.add("leaded", painted(2, [](int x, int) { return x == 0 ? black : white; }));
    Material window = glass(white);
    window.transmission.map = "leaded";
    window.pixelated = true;
    frame.camera({.position = {0, 0, 10}, .orthographicHeight = 12});
    frame.light(Sun{.direction = {0, -1, -1}, .color = white, .shadowDistance = 20});
    frame.draw("quad", wall, {.material = "matte"});
    draw("quad", {{0, 3, 4}, noRotation, {4, 2, 1}}, window);
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -1, -1), black));
    EXPECT_TRUE(shows(at(image, 1, -1), white * (0.5f * std::sqrt(0.5f))));
}

TEST_P(Glass, ShowsInMirrorsAndInTheProbe) {
    makeRenderer({.samples = 1, .probeSize = 16, .refractionDivisor = 2});
    frame.camera({.position = {0, 0, 4}, .orthographicHeight = 12});
    frame.background({white, white});
    frame.mirror({pane(5, 0, 3)});
    frame.probe({{-5, 0, 0}});
    draw("quad", pane(-5, 0), {.color = black, .mirror = 1, .reflection = Reflection::live});
    draw("cube", {{0, 0, 6}, noRotation, {30, 30, 1}}, glass({1, 0.5f, 0.25f}, 0.1f));
    const Image image = shoot();
    for (const float x : {-5.f, 5.f}) EXPECT_TRUE(shows(at(image, x, 0), {1, 0.5f, 0.25f})) << x;
}

TEST_P(Glass, SurvivesALostContext) {
    backdrop();
    draw("cube", pane(0, 0), glass({1, 0.5f, 1}, 1));
    shoot();
    loseContext();
    EXPECT_TRUE(shows(at(shoot(), 0, 0), {1, 0.5f, 1}));
}

} // namespace
} // namespace orrery::test
