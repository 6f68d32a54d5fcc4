// Furnace tests, and the shaders' fits against integrals of the BRDFs that they stand for.
#include "material_studio.hpp"

namespace orrery::test {
namespace {

using Energy = MaterialStudio;
ORRERY_ON_EVERY_VARIANT(Energy);

/// The integral of `brdf(NoL, NoH, VoH)` times the cosine, by the midpoint rule.
template <class Brdf> float albedoOf(float cosine, Brdf brdf) {
    constexpr int side = 96;
    const Vec3 toEye{std::sqrt(1 - cosine * cosine), 0, cosine};
    float sum = 0;
    for (int i = 0; i < side * side; ++i) {
        const Vec2 angles = (Vec2{i % side, i / side} + 0.5f) * Vec2{pi / 2, pi} / float{side};
        const float sine = std::sin(angles.x);
        const Vec3 toLight{sine * std::cos(angles.y), sine * std::sin(angles.y), std::cos(angles.x)};
        const Vec3 half = glm::normalize(toEye + toLight);
        sum += brdf(toLight.z, half.z, glm::dot(toEye, half)) * toLight.z * sine;
    }
    return sum * pi * pi / (side * side);
}

/// Of one bounce.
float ggxAlbedo(float f0, float roughness, float cosine) {
    const float a2 = std::pow(roughness, 4.f);
    const auto lambda = [&](float c) { return (std::sqrt(1 + a2 * (1 / (c * c) - 1)) - 1) / 2; };
    return albedoOf(cosine, [&](float nl, float nh, float vh) {
        const float d = a2 / (pi * std::pow(nh * nh * (a2 - 1) + 1, 2.f));
        return d * (f0 + (1 - f0) * std::pow(1 - vh, 5.f)) / ((1 + lambda(cosine) + lambda(nl)) * 4 * nl * cosine);
    });
}

TEST_P(Energy, WhiteBallsVanishUnderAnEvenSkyAtEveryRoughness) {
    const Color grey = white * 0.6f;
    assets.skies.add("even", Sky::of(8, [&](Vec3) { return grey; }));
    frame.begin(size);
    frame.camera(Camera::showing({{-8, -6}, {8, 6}}));
    frame.exposure({.toneMapping = false});
    frame.sky("even");
    const std::array<Material, 7> kinds{{{.metallic = 1},
                                         {.metallic = 0.5f},
                                         {},
                                         {.ior = 2.4f, .dielectric = {.strength = 0.7f}},
                                         {.metallic = 1, .clearcoat = {1, 0.3f}, .anisotropy = {0.8f}},
                                         {.sheen = {white, 0.4f}},
                                         {.transmission = {1, 0.5f}}}};
    for (int step = 0; step <= 8; ++step) {
        for (float y = -4.8f; Material material : kinds) {
            material.shading = pbr;
            material.roughness = static_cast<float>(step) / 8;
            draw("sphere", {{1.7f * static_cast<float>(step - 4), y, 0}, noRotation, Vec3{1.5f}}, material);
            y += 1.6f;
        }
    }
    EXPECT_LE(largestDifference(shoot(), Image{size, Pixel::of(grey)}), 2);
    EXPECT_EQ(renderer->stats().modelsDrawn, 63);
}

TEST_P(Energy, ColouredMetalReflectsTheIntegralOfGgxWithItsLaterBounces) {
    evenLight(white);
    const std::array cosines{0.2f, 0.5f, 0.8f, 1.f};
    const std::array roughnesses{0.4f, 0.6f, 0.8f, 1.f};
    const Vec3 f0{0.8f, 0.3f, 0};
    const auto each = [&](auto visit) {
        for (std::size_t i = 0; i < 16; ++i) visit(Vec2{i % 4, i / 4} * 1.5f, cosines[i % 4], roughnesses[i / 4]);
    };
    each([&](Vec2 place, float cosine, float roughness) {
        swatch(place.x, {.shading = pbr, .color = {f0.r, f0.g, f0.b}, .metallic = 1, .roughness = roughness}, cosine,
               place.y);
    });
    const Image image = shoot();
    each([&](Vec2 place, float cosine, float roughness) {
        const float whole = ggxAlbedo(1, roughness, cosine);
        const float bias = ggxAlbedo(0, roughness, cosine);
        const Vec3 expected = (f0 * (whole - bias) + bias) / (1.f - (1 - whole) * (f0 + (1.f - f0) / 21.f));
        const Color shown = at(image, place.x, place.y).color();
        EXPECT_TRUE(near({shown.r, shown.g, shown.b}, expected, 0.025f)) << cosine << " " << roughness;
    });
}

TEST_P(Energy, SunsFromAllAroundAddUpToWhatAnEvenSkyGives) {
    // The swatches face the eye, so only the sun's height matters. These are evenly spaced in its cosine.
    const std::array<Material, 4> kinds{{{.metallic = 1, .roughness = 1},
                                         {.color = white * 0.5f, .metallic = 1, .roughness = 0.8f},
                                         {.roughness = 0.8f},
                                         {.color = black, .dielectric = {.strength = 0}, .sheen = {white, 0.8f}}}};
    std::vector<Id> names;
    for (Material material : kinds) {
        material.shading = pbr;
        names.push_back(named(material));
    }
    const auto shown = [&] {
        for (int i = 0; i < 4; ++i)
            frame.draw("quad", {Vec3{2 * i, 0, 0}}, {.material = names[static_cast<std::size_t>(i)]});
        const Image image = shoot();
        return Vec4{at(image, 0, 0).color().r, at(image, 2, 0).color().r, at(image, 4, 0).color().r,
                    at(image, 6, 0).color().r};
    };
    constexpr int suns = 16;
    constexpr float brightness = 0.8f;
    Vec4 sum{0};
    for (int i = 0; i < suns; ++i) {
        const float height = (static_cast<float>(i) + 0.5f) / suns;
        begin();
        frame.light(Sun{.direction = {std::sqrt(1 - height * height), 0, -height}, .color = white * brightness});
        sum += shown() * (2.f / suns / brightness);
    }
    begin();
    evenLight(white);
    const Vec4 even = shown();
    for (int i = 0; i < 4; ++i) EXPECT_NEAR(sum[i], even[i], 0.025f) << i;
    EXPECT_GT(even.w, 0.08f);
}

} // namespace
} // namespace orrery::test
