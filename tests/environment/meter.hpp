#pragma once

#include "integrals.hpp"

#include <render/studio.hpp>

#include <functional>

namespace orrery::test {

/// Reads the green light that the shaders find along many directions, apart from any material's model. Each cell of a
/// wall shows one reading, as a mantissa and an exponent.
class LightMeter : public Studio {
protected:
    static constexpr int count = 192;
    static constexpr float matte = -1; ///< in place of a roughness, reads the irradiance

    struct Reading {
        Vec3 direction;
        float solidAngle;
        float light;
    };

    LightMeter() {
        assets.shaders.add("meter", {R"(
#ifdef FRAGMENT
vec3 reflected(vec3 direction, float roughness);
vec3 ambientOn(vec3 normal);
void shade(inout Surface surface) {
    vec2 cell = floor(gl_FragCoord.xy / 10.0);
    float i = cell.x + 16.0 * cell.y;
    float angle = length(values.xyz) * (i + 0.5) / 192.0;
    vec3 axis = normalize(values.xyz);
    vec3 side = normalize(cross(axis, vec3(1.0, 2.0, 5.0)));
    vec3 to = axis * cos(angle) + (side * cos(2.4 * i) + cross(axis, side) * sin(2.4 * i)) * sin(angle);
    float light = mix(reflected(to, values.w), ambientOn(to), bvec3(values.w < 0.0)).g;
    float exponent = clamp(floor(log2(max(light, 1e-9))) + 1.0, -15.0, 16.0);
    surface.emission = vec3(pow(((exponent + 16.0) / 32.0 + 0.055) / 1.055, 2.4), light / exp2(exponent), 0.0);
}
#endif)"});
    }

    /// Along a spiral round `axis`, out to `reach` radians.
    std::vector<Reading> read(float roughness, Vec3 axis = up, float reach = pi) {
        axis = glm::normalize(axis);
        assets.materials.add("meter", {.shading = Shading::physical,
                                       .color = black,
                                       .metallic = 1,
                                       .roughness = 0,
                                       .reflection = Reflection::live,
                                       .shader = "meter",
                                       .values = {axis * reach, roughness}});
        frame.begin(size);
        frame.camera({.position = {0, 0, 1}, .target = Vec3{0}, .orthographicHeight = 0.01f});
        frame.background({black, black});
        frame.exposure({.toneMapping = false});
        frame.draw("quad", {}, {.material = "meter"});
        scenery();
        const Image image = shoot();

        std::vector<Reading> readings;
        const Vec3 side = glm::normalize(glm::cross(axis, Vec3{1, 2, 5}));
        for (int i = 0; i < count; ++i) {
            const float angle = reach * (static_cast<float>(i) + 0.5f) / count;
            const float round = 2.4f * static_cast<float>(i);
            const Vec3 across = side * std::cos(round) + glm::cross(axis, side) * std::sin(round);
            const Pixel pixel = image.at(i % 16 * 10 + 5, size.y - 5 - i / 16 * 10);
            readings.push_back({axis * std::cos(angle) + across * std::sin(angle),
                                2 * pi * std::sin(angle) * reach / count,
                                pixel.color().g * std::exp2(std::round(static_cast<float>(pixel.r) * 32 / 255) - 16)});
        }
        return readings;
    }

    /// Integrals over the directions read, as fractions of that of the expected light.
    struct Errors {
        float energy = 0; ///< of the difference
        float shape = 0;  ///< of its absolute value
        float worst = 0;  ///< the largest difference, as a fraction of the largest expected light
    };

    static Errors errorsOf(std::span<const Reading> readings, FunctionRef<float(Vec3)> expectedAlong) {
        Errors errors;
        float total = 0;
        float peak = 0;
        for (const Reading& reading : readings) {
            const float expected = expectedAlong(reading.direction);
            errors.energy += (reading.light - expected) * reading.solidAngle;
            errors.shape += std::abs(reading.light - expected) * reading.solidAngle;
            errors.worst = std::max(errors.worst, std::abs(reading.light - expected));
            total += expected * reading.solidAngle;
            peak = std::max(peak, expected);
        }
        return {std::abs(errors.energy) / total, errors.shape / total, errors.worst / peak};
    }

    /// Makes "sky" the scenery.
    void show(const Sky& sky, float brightness = 1, float turnDegrees = 0) {
        assets.skies.add("sky", sky);
        scenery = [=, this] { frame.sky("sky", brightness, turnDegrees); };
    }

    std::function<void()> scenery;
};

/// For tests of arithmetic that is the same in every variant. This one has the least range.
#define ORRERY_WITHOUT_FLOATS(Suite)                                                                                   \
    INSTANTIATE_TEST_SUITE_P(Render, Suite, testing::Values(Variant::noFloats), variantName)

} // namespace orrery::test
