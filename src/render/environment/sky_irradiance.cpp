// Spherical harmonics of the second order: Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance
// Environment Maps", 2001. They are written as a polynomial in the normal.
//
// Alone they ring: a sun leaks 9% of its light across the terminator and 6% to the far side, which is as much as the
// rest of a clear sky gives. A window would trade that for more blur. But max(x, 0) is (x + |x|) / 2, the first order
// holds all of x, and so the only error is that |x| is taken for a parabola. The brightest few lamps of the sky get
// their |x| exactly, in place of that, with the strengths that leave the least squared error.
#include "sky_irradiance.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace orrery {
namespace {

/// Adds the second-order harmonics of `color * |n . direction|`, which are 15/16 ((n . direction)^2 - 1/3).
void addCurvature(SkyIrradiance& light, Vec3 direction, Vec3 color) {
    const Mat3 shape = (glm::outerProduct(direction, direction) - Mat3{1.f / 3}) * (15.f / 16);
    for (int channel = 0; channel < 3; ++channel)
        light.curvatures[static_cast<std::size_t>(channel)] += shape * color[channel];
}

/// Takes the brightest spot out of the sky, as far as it stands above `floor`, and gives its direction, or else 0.
Vec3 takeLamp(EmitterCube& sky, float floor) {
    constexpr float cosLampRadius = 0.966f; // 15 degrees; harmonics serve for a wider light
    const auto excessOf = [&](const CubeEmitter& texel) {
        return brightnessOf(texel.power) - floor * texel.solidAngle;
    };
    const CubeEmitter brightest = *std::max_element(
        sky.texels.begin(), sky.texels.end(), [&](const auto& a, const auto& b) { return excessOf(a) < excessOf(b); });
    if (excessOf(brightest) <= std::numeric_limits<float>::min()) return Vec3{0};

    Vec3 moment{0};
    for (CubeEmitter& texel : sky.texels) {
        const float excess = excessOf(texel);
        if (excess <= 0 || glm::dot(texel.direction, brightest.direction) < cosLampRadius) continue;
        moment += texel.direction * (excess / excessOf(brightest));
        texel.power *= 1 - excess / brightnessOf(texel.power);
    }
    return glm::normalize(moment);
}

/// The inner product, over all normals, of what harmonics miss of two lamps with this cosine between them.
float overlapOfLamps(float cosine) {
    constexpr std::array legendreOfAbs{-3.f / 16, 13.f / 128, -17.f / 256, 49.f / 1024}; // of orders 4, 6, 8 and 10
    float before = 1;
    float legendre = cosine;
    float sum = 0;
    for (std::size_t order = 2; order <= 10; ++order) {
        const auto l = static_cast<float>(order);
        before = std::exchange(legendre, ((2 * l - 1) * cosine * legendre - (l - 1) * before) / l);
        if (order < 4 || order % 2 != 0) continue;
        const float coefficient = legendreOfAbs[order / 2 - 2];
        sum += coefficient * coefficient * legendre / (2 * l + 1);
    }
    return sum;
}

/// Solves the normal equations by Gauss and Seidel's iteration. A wide lamp has a soft terminator, and comes out
/// weaker.
void fitLamps(const EmitterCube& sky, std::span<SkyIrradiance::Lamp> lamps) {
    constexpr int iterations = 16;
    std::vector<Vec3> wanted(lamps.size(), Vec3{0});
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        for (const CubeEmitter& texel : sky.texels)
            wanted[i] += texel.power * (overlapOfLamps(glm::dot(texel.direction, lamps[i].direction)) / (2 * pi));
    }
    for (std::size_t step = 0; step < iterations * lamps.size(); ++step) {
        SkyIrradiance::Lamp& lamp = lamps[step % lamps.size()];
        Vec3 missing = wanted[step % lamps.size()];
        for (const SkyIrradiance::Lamp& other : lamps)
            missing -= other.color * overlapOfLamps(glm::dot(other.direction, lamp.direction));
        lamp.color += missing / overlapOfLamps(1);
    }
}

} // namespace

SkyIrradiance SkyIrradiance::of(const EmitterCube& sky) {
    constexpr float lampOverMean = 2; // in radiance
    SkyIrradiance light;
    glm::dvec4 total{0};
    for (const CubeEmitter& texel : sky.texels) {
        total += glm::dvec4{texel.power, texel.solidAngle};
        light.slopes += glm::outerProduct(texel.power / (2 * pi), texel.direction);
        addCurvature(light, texel.direction, texel.power / (2 * pi));
    }
    light.mean = glm::dvec3{total} / total.w;

    EmitterCube rest = sky;
    std::size_t found = 0;
    for (Lamp& lamp : light.lamps) {
        lamp.direction = takeLamp(rest, lampOverMean * brightnessOf(light.mean));
        if (lamp.direction != Vec3{0}) ++found;
    }
    fitLamps(sky, std::span{light.lamps}.first(found));
    for (const Lamp& lamp : light.lamps) addCurvature(light, lamp.direction, -lamp.color);
    std::partial_sort(light.lamps.begin(), light.lamps.begin() + 1, light.lamps.end(),
                      [](const Lamp& a, const Lamp& b) { return brightnessOf(a.color) > brightnessOf(b.color); });
    return light;
}

} // namespace orrery
