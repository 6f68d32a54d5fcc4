#include "material_studio.hpp"

#include <complex>

namespace orrery::test {
namespace {

using Layers = MaterialStudio;
INSTANTIATE_TEST_SUITE_P(Render, Layers, testing::ValuesIn(pipelineVariants()), variantName);

TEST_P(Layers, TheIorAndTheSpecularLayerSetWhatADielectricReflects) {
    evenLight(white);
    const Material base{.shading = pbr, .color = black, .roughness = 0};
    const auto with = [&](float ior, SpecularLayer layer) {
        Material material = base;
        material.ior = ior;
        material.dielectric = layer;
        return material;
    };
    swatch(-6, base);
    swatch(-4, with(3, {}));
    swatch(-2, with(3, {.strength = 0.5f, .color = {1, 0.5f, 9}}));
    swatch(0, with(3, {.map = texel({0, 0, 0, 51}), .colorMap = texel({255, 0, 188})}));
    swatch(2, with(0, {.color = {0.2f, 0.4f, 0.6f}}));
    swatch(4, with(1.5f, {.strength = 0.5f}), 0.2f);
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -6, 0), white * 0.04f));
    EXPECT_TRUE(shows(at(image, -4, 0), white * 0.25f));
    EXPECT_TRUE(shows(at(image, -2, 0), {0.125f, 0.0625f, 0.5f}));
    EXPECT_TRUE(shows(at(image, 0, 0), {0.05f, 0, 0.025f}));
    EXPECT_TRUE(shows(at(image, 2, 0), {0.2f, 0.4f, 0.6f}));
    EXPECT_TRUE(shows(at(image, 4, 0), white * (0.5f * (0.04f + 0.96f * std::pow(0.8f, 5.f)))));
}

TEST_P(Layers, AClearcoatReflectsByFresnelAndDimsAllBeneathIt) {
    evenLight(white * 0.5f);
    const Material paint{
        .shading = pbr, .color = red, .emissive = blue * 0.5f, .dielectric = {.strength = 0}, .clearcoat = {1}};
    swatch(0, paint);
    swatch(2, paint, 0.2f);
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, 0, 0), {0.5f, 0.02f, 0.5f}));
    EXPECT_TRUE(shows(at(image, 2, 0), {0.5f, 0.5f * (0.04f + 0.96f * std::pow(0.8f, 5.f)), 0.5f}));
}

TEST_P(Layers, AClearcoatHasItsOwnNormalAndRoughness) {
    const Id leaning = texel({128, 204, 230}); // (0, 0.6, 0.8)
    const Material smooth{
        .shading = pbr, .color = black, .dielectric = {.strength = 0}, .clearcoat = {.strength = 1, .roughness = 0.5f}};
    Material overBumps = smooth;
    overBumps.normalMap = leaning;
    Material bumpy = smooth;
    bumpy.clearcoat.normalMap = leaning;
    Material mapped = smooth;
    mapped.clearcoat = {1, 1, texel({51, 0, 0}), texel({0, 128, 0})};
    frame.light(Sun{.direction = forward, .color = white});
    for (float x = 0; const Material& material : {smooth, overBumps, bumpy, mapped}) swatch(2 * x++, material);
    const Image image = shoot();
    const Color highlight = white * (0.04f / (4 * 0.0625f)); // F0 / (4 roughness^4)
    EXPECT_TRUE(shows(at(image, 0, 0), highlight));
    EXPECT_TRUE(shows(at(image, 2, 0), highlight));
    EXPECT_LT(at(image, 4, 0).color().r, 0.01f);
    EXPECT_TRUE(shows(at(image, 6, 0), highlight * 0.2f));
}

TEST_P(Layers, SheenColoursTheRimOfABlackBall) {
    evenLight(white);
    draw("sphere", {.scale = Vec3{10}},
         {.shading = pbr, .color = black, .dielectric = {.strength = 0}, .sheen = {white, 0.5f, texel({0, 0, 255})}});
    const Image image = shoot();
    EXPECT_LT(at(image, 0, 0).color().b, 0.04f);
    EXPECT_GT(at(image, 4.8f, 0).color().b, 0.25f);
    EXPECT_EQ(at(image, 4.8f, 0).r, 0);
}

TEST_P(Layers, AFilmReflectsWhatAirysSumGivesForGreenLight) {
    evenLight(white);
    constexpr float film = 2;
    constexpr float wavelength = 548; // nanometres, where the green primary is strongest
    const std::array thicknesses{0.f, 35.f, 68.f, 137.f, 205.f};
    for (float x = -4; const float nanometres : thicknesses) {
        swatch(x, {.shading = pbr, .color = black, .roughness = 0, .iridescence = {1, film, 0, nanometres}});
        x += 2;
    }
    const Image image = shoot();
    for (float x = -4; const float nanometres : thicknesses) {
        const float top = (1 - film) / (1 + film);
        const auto bottom = (film - 1.5f) / (film + 1.5f) * std::polar(1.f, 4 * pi * film * nanometres / wavelength);
        EXPECT_NEAR(at(image, x, 0).color().g, std::norm((top + bottom) / (1.f + top * bottom)), 0.012f) << nanometres;
        x += 2;
    }
    const Color halfWave = at(image, 2, 0).color();
    EXPECT_GT(halfWave.b, 2 * halfWave.g);
}

TEST_P(Layers, AnisotropyStretchesAHighlightAlongItsDirection) {
    const auto brushed = [&](AnisotropyLayer layer) {
        return Material{.shading = pbr, .metallic = 1, .roughness = 0.3f, .anisotropy = layer};
    };
    const Id upwards = texel({128, 255, 255});
    frame.light(Sun{.direction = {-1, -1, -2}, .color = white * 0.2f}); // above and to the right
    swatch(-4, brushed({0.8f, pi / 4}));
    swatch(-2, brushed({0.8f, -pi / 4}));
    swatch(0, brushed({0.8f, -pi / 4, upwards}));
    swatch(2, brushed({0.8f, pi / 4, texel({255, 128, 0})}));
    swatch(4, brushed({}));
    const Image image = shoot();
    EXPECT_GT(at(image, -4, 0).color().r, 10 * at(image, -2, 0).color().r);
    EXPECT_TRUE(shows(at(image, 0, 0), at(image, -4, 0).color()));
    EXPECT_TRUE(shows(at(image, 2, 0), at(image, 4, 0).color()));
}

TEST_P(Layers, AnisotropyDrawsTheSkyOutAlongItsDirection) {
    assets.skies.add("window", Sky::of(32, [](Vec3 way) { return way.x > 0.6f ? white : black; }));
    frame.sky("window");
    swatch(0, {.shading = pbr, .metallic = 1, .roughness = 0.1f, .anisotropy = {0.8f}});
    swatch(2, {.shading = pbr, .metallic = 1, .roughness = 0.1f, .anisotropy = {0.8f, pi / 2}});
    const Image image = shoot();
    // Slopes from 1/3 to 1 reflect the window, and with an alpha of 0.64 they are 19% of GGX's. Others shadow a fifth.
    EXPECT_NEAR(at(image, 0, 0).color().r, 0.19f * 0.8f, 0.03f);
    EXPECT_LT(at(image, 2, 0).color().r, 0.03f);
}

TEST_P(Layers, AGamesShaderCanChangeALayer) {
    assets.shaders.add("wet", {R"(
        void shade(inout Surface surface) {
        #ifdef ORRERY_LAYERED
            orreryLayers.clearcoat = step(0.5, surface.uv.x);
        #endif
        })"});
    evenLight(white);
    draw("quad", wall,
         {.shading = pbr, .color = black, .dielectric = {.strength = 0}, .clearcoat = {1}, .shader = "wet"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -2, 0), black));
    EXPECT_TRUE(shows(at(image, 2, 0), white * 0.04f));
}

TEST_P(Layers, BothPipelinesLightAndShadowThemAlike) {
    frame.light(Sun{.direction = {0.5f, -0.3f, -1}, .shadowDistance = 30});
    frame.light(PointLight{{0, 2, 3}, blue * 2, 12});
    frame.draw("quad", {{0, 0.8f, 3}, noRotation, {14, 0.5f, 1}}, {.material = "flat"});
    const std::array<Material, 5> kinds{{{.color = red, .clearcoat = {1, 0.2f}},
                                         {.color = blue, .sheen = {white, 0.5f}},
                                         {.metallic = 1, .iridescence = {1}},
                                         {.metallic = 1, .anisotropy = {0.7f}},
                                         {.transmission = {0.7f, 1}}}};
    for (float x = -6; Material material : kinds) {
        material.shading = pbr;
        draw("sphere", {{x, 0, 0}, noRotation, Vec3{2.8f}}, material);
        x += 3;
    }
    makeRenderer({.samples = 1}, true);
    const Image forwards = shoot();
    makeRenderer({.samples = 1, .deferred = true});
    EXPECT_LE(largestDifference(forwards, shoot()), 1);
    EXPECT_GT(totalLight(forwards).r, 700);
}

} // namespace
} // namespace orrery::test
