// What surfaces show of a sky, against the integrals that define it.
#include "meter.hpp"

#include <orrery/import/float_images.hpp>

namespace orrery::test {
namespace {

/// A lamp that gives a white surface which faces it about 1.
float lampAlong(Vec3 direction, Vec3 toLamp, float radius) {
    return glm::distance(direction, glm::normalize(toLamp)) < radius ? 1 / (radius * radius) : 0;
}

Sky lamplit(int side) {
    return Sky::ofRadiance(side, [](Vec3 to) {
        return white * (2 * lampAlong(to, {1, 1, 1}, 0.06f) + lampAlong(to, {-1, 0.2f, 0.3f}, 0.1f) +
                        lampAlong(to, {0, 0.5f, -1}, 0.5f) + 0.1f * (1 + 0.9f * to.y));
    });
}

/// Halfway between two levels, even the blend of two exact lobes differs from the true one by 16.5% of its energy.
constexpr float maxBlendError = 0.18f;

struct SkyLighting : LightMeter {};
struct SkyIntegrals : LightMeter {};

ORRERY_ON_EVERY_VARIANT(SkyLighting);
ORRERY_WITHOUT_FLOATS(SkyIntegrals);

TEST_P(SkyLighting, AnEvenSkyOfAnyRadianceIsTheSameAtEveryRoughness) {
    for (const float radiance : {1e-7f, 3e8f}) {
        show(Sky::even(Color{90, 0.6f, 0} * radiance), 1 / radiance);
        for (const float roughness : {matte, 0.f, 0.5f, 1.f})
            EXPECT_LT(errorsOf(read(roughness), [](Vec3) { return 0.6f; }).worst, 0.015f) << roughness;
    }
}

TEST_P(SkyLighting, TheBackgroundKeepsItsRangeAndTurnsAnticlockwiseFromAbove) {
    assets.skies.add("sky", Sky::ofRadiance(16, [](Vec3 to) { return to.x > 0.8f ? red * 5000 : blue * 1000; }));
    for (const auto& [degrees, color] : {std::pair{90.f, red * 0.5f}, {-90, blue * 0.1f}}) {
        frame.camera({.position = Vec3{0}, .target = forward});
        frame.sky("sky", 1e-4f, degrees);
        EXPECT_TRUE(shows(at(shoot(), 0, 0), color));
    }
}

TEST_P(SkyLighting, AnEffectSeesASkyThatComesAfterItWasCompiled) {
    assets.shaders.add("xray", {"vec3 effect(vec2 at) { return sceneSky(at); }"});
    assets.skies.add("sky", Sky::even(green));
    frame.effect({"xray"});
    EXPECT_TRUE(shows(at(shoot(), 0, 0), black));
    frame.sky("sky");
    EXPECT_TRUE(shows(at(shoot(), 0, 0), green));
}

TEST_P(SkyIntegrals, ASunOfOneTexelGivesGgxsLobeWithItsEnergyAtAFacesMiddleAndAtACorner) {
    constexpr int side = 256;
    constexpr float radiance = 50000;
    for (const Int2 texel : {Int2{131, 120}, Int2{0, 0}}) {
        Sky sky;
        sky.radiance.fill(FloatImage{Int2{side}});
        sky.radiance[4].at(texel.x, texel.y) = white * radiance;
        show(sky);
        const Vec3 toSun = Sky::directionOf(4, (Vec2{texel} + 0.5f) / float{side});
        const double power = radiance * std::pow(toSun.z, 3) * 4 / (side * side);
        for (const float roughness : {0.15f, 0.2f, 0.3f, 0.38f, 0.5f, 0.62f, 0.8f, 1.f}) {
            constexpr int steps = 20000;
            double lobe = 0;
            for (int i = 0; i < steps; ++i) lobe += ggxWeight((i + 0.5) / steps, roughness) * 2 * pi / steps;
            const Errors errors =
                errorsOf(read(roughness, toSun, std::min(16 * roughness * roughness, 2.f)), [&](Vec3 to) {
                    return static_cast<float>(power * ggxWeight(glm::dot(to, toSun), roughness) / lobe);
                });
            EXPECT_LT(errors.energy, 0.03f) << roughness;
            EXPECT_LT(errors.shape, maxBlendError) << roughness;
        }
    }
}

TEST_P(SkyIntegrals, ReflectionsOfSeveralLampsMatchTheIntegral) {
    const Sky sky = lamplit(48);
    const BruteForce reference{sky};
    show(sky);
    for (const float roughness : {0.3f, 0.5f, 0.7f, 1.f})
        EXPECT_LT(errorsOf(read(roughness), [&](Vec3 to) { return reference.ggx(to, roughness); }).shape,
                  maxBlendError);
}

TEST_P(SkyIntegrals, IrradianceMatchesTheIntegralAndTurnsWithTheSky) {
    const Sky sky = lamplit(32);
    const BruteForce reference{sky};
    for (const float degrees : {0.f, 70.f}) {
        show(sky, 1, degrees);
        const Quat back = exact::angleAxis(radians(-degrees), up);
        EXPECT_LT(errorsOf(read(matte), [&](Vec3 to) { return reference.ggx(back * to, 1); }).worst, 0.03f);
    }
}

TEST_P(SkyIntegrals, ASunDoesNotRingIntoTheShadeAtAnyQuality) {
    const Sky sky = Sky::ofRadiance(32, [](Vec3 to) { return white * (0.05f + lampAlong(to, {1, 2, 0}, 0.05f)); });
    for (const bool plain : {false, true}) {
        makeRenderer({.samples = 1, .plainShading = plain});
        show(sky);
        EXPECT_LT(errorsOf(read(matte, {-1, -2, 0}, 1.5f), [](Vec3) { return 0.05f; }).worst, 0.15f);
    }
}

TEST_P(SkyIntegrals, AnAmbientTakesThePlaceOfTheSkysIrradiance) {
    show(lamplit(16));
    scenery = [this] {
        frame.sky("sky");
        frame.light(Ambient{white * 0.3f, white * 0.3f});
    };
    EXPECT_LT(errorsOf(read(matte), [](Vec3) { return 0.3f; }).worst, 0.015f);
}

TEST_P(SkyIntegrals, PhotographedSkiesMatchTheIntegrals) {
    const char* samples = std::getenv("ORRERY_SAMPLES"); // NOLINT(concurrency-mt-unsafe): there is one thread
    if (samples == nullptr || !fullCheck()) GTEST_SKIP() << "it needs ORRERY_SAMPLES and the full check";
    for (const char* file : {"/khronos/studio_small_03_1k.hdr", "/images/hdri/dresden_square_1k.hdr"}) {
        const Sky sky = must(importSky(concat(samples, file)));
        const BruteForce reference{sky};
        show(sky);
        for (const float roughness : {0.2f, 0.4f, 0.5f, 0.8f})
            EXPECT_LT(errorsOf(read(roughness), [&](Vec3 to) { return reference.ggx(to, roughness); }).shape,
                      maxBlendError);
        EXPECT_LT(errorsOf(read(matte), [&](Vec3 to) { return reference.ggx(to, 1); }).worst, 0.025f) << file;
    }
}

TEST(Atmosphere, ItsSunHasTheEnergyOfItsSunlightAndReddensAtDusk) {
    Sky::Atmosphere air{.side = 32};
    const Vec3 toSun = glm::normalize(air.toSun);
    const float withSun = BruteForce{Sky::atmosphere(air)}.ggx(toSun, 1);
    air.sun = false;
    const Sky sunless = Sky::atmosphere(air);
    const Color noon = air.sunlight();
    EXPECT_NEAR(withSun - BruteForce{sunless}.ggx(toSun, 1), noon.g, 0.03f * noon.g);
    EXPECT_NEAR(noon.g, 2, 0.2f);

    air.toSun = {1, 0.04f, 0};
    EXPECT_LT(air.sunlight().b / air.sunlight().r, 0.3f * noon.b / noon.r);
    air.toSun = -up;
    EXPECT_EQ(air.sunlight(), black);
}

TEST(Atmosphere, AClearSkyIsBlueAndPalestAtTheHorizonAndCloudsCoverTheirShare) {
    const Sky clear = Sky::atmosphere({.toSun = up, .clouds = 0, .sun = false, .side = 24});
    const Color high = clear.radianceAlong({1, 1, 0});
    const Color low = clear.radianceAlong({1, 0.03f, 0});
    EXPECT_GT(high.b, 2 * high.r);
    EXPECT_GT(low.r / low.b, 1.5f * high.r / high.b);

    const Sky cloudy = Sky::atmosphere({.toSun = up, .clouds = 0.5f, .sun = false, .side = 24});
    const Sky covered = Sky::of(24, [&](Vec3 to) {
        return to.y > 0 && cloudy.radianceAlong(to).r > 1.2f * clear.radianceAlong(to).r ? white : black;
    });
    EXPECT_NEAR(2 * BruteForce{covered}.mean(), 0.5f, 0.2f);
}

} // namespace
} // namespace orrery::test
