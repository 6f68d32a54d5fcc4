// Shapes are given in floats and worked on in doubles. The difference of two floats is then exact, so two shapes meet
// in the same way far from the origin as at it, and rounding is too small to show in a result.
#pragma once

#include <orrery/core/bounds.hpp>

#include <cmath>

namespace orrery::collision {

using DVec3 = glm::dvec3;
using DMat3 = glm::dmat3;

using glm::cross;
using glm::dot;

inline constexpr double endless = std::numeric_limits<double>::infinity();

inline double squared(DVec3 v) {
    return dot(v, v);
}

inline double largestOf(DVec3 v) {
    return glm::max(glm::max(v.x, v.y), v.z);
}

/// Of length 1; up, where `v` is zero.
inline DVec3 directionOf(DVec3 v) {
    const double length = glm::length(v);
    return length > 0 ? v / length : DVec3{up};
}

/// Of length 1, and near to up where it can be.
inline DVec3 perpendicularTo(DVec3 unit) {
    const DVec3 start = std::abs(unit.y) < 0.9 ? up : right;
    return directionOf(start - unit * dot(unit, start));
}

inline DMat3 axesOf(Quat rotation) {
    const glm::dquat wide{rotation};
    return glm::mat3_cast(wide / glm::length(wide));
}

/// Past the range of a float, it is infinite.
inline float roundedUp(double value) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    if (std::abs(value) > 3e38) return value > 0 ? infinity : -infinity;
    const auto nearest = static_cast<float>(value);
    return nearest < value ? std::nextafter(nearest, infinity) : nearest;
}

inline float roundedDown(double value) {
    return -roundedUp(-value);
}

inline Box roundedOut(DVec3 min, DVec3 max) {
    return {{roundedDown(min.x), roundedDown(min.y), roundedDown(min.z)},
            {roundedUp(max.x), roundedUp(max.y), roundedUp(max.z)}};
}

} // namespace orrery::collision
