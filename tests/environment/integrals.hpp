// Brute-force integrals over a sky, in doubles, which the prefiltered ones are held to.
#pragma once

#include <orrery/assets/sky.hpp>

namespace orrery::test {

inline Vec3 lightOf(Color color) {
    return {color.r, color.g, color.b};
}

/// The mean of a sky's light, weighted by a function of the direction.
template <class Weight> Vec3 weightedMean(const Sky& sky, Weight weightOf) {
    const int side = sky.faces[0].size().x;
    glm::dvec3 sum{0};
    double total = 0;
    for (std::size_t face = 0; face < 6; ++face) {
        for (int i = 0; i < side * side; ++i) {
            const Vec3 to = Sky::directionOf(face, (Vec2{i % side, i / side} + 0.5f) / static_cast<float>(side));
            const double weight = weightOf(to) * std::pow(largest(glm::abs(to)), 3);
            const Color light = sky.isHdr() ? sky.radiance[face].at(i % side, i / side)
                                            : sky.faces[face].at(i % side, i / side).color();
            sum += glm::dvec3{lightOf(light)} * weight;
            total += weight;
        }
    }
    return sum / total;
}

inline Vec3 meanOf(const Sky& sky) {
    return weightedMean(sky, [](Vec3) { return 1.0; });
}

} // namespace orrery::test
