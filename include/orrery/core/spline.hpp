/// Smooth curves through points. They have the same bits on every machine.
#pragma once

#include <orrery/core/assert.hpp>
#include <orrery/core/transform.hpp>

#include <array>
#include <span>

namespace orrery {

/// Catmull and Rom's curve through evenly spaced numbers or vectors, for `t` from 0 to 1.
template <class Values> auto catmullRom(const Values& values, float t) {
    const auto last = static_cast<int>(std::size(values)) - 1;
    ORRERY_ASSERT(last >= 1, "catmullRom: a curve needs two values");
    const int span = glm::clamp(static_cast<int>(t * static_cast<float>(last)), 0, last - 1);
    const float f = t * static_cast<float>(last) - static_cast<float>(span);
    const auto at = [&](int i) { return std::begin(values)[glm::clamp(span + i, 0, last)]; };
    return at(0) +
           0.5f * f *
               (at(1) - at(-1) +
                f * (2.f * at(-1) - 5.f * at(0) + 4.f * at(1) - at(2) + f * (3.f * (at(0) - at(1)) + at(2) - at(-1))));
}

/// A track is nodes that each face along it. This is the place on it that is `node` of the way along: 2.5 is halfway
/// from the third to the fourth. It passes through each node with no kink, and stops at the ends.
Transform alongTrack(std::span<const Transform> nodes, float node);

/// The node that is `length` further on, round an arc that does not twist. `bend` is the radians that it turns in a
/// unit of length, towards the node's own right and top.
Transform nextNode(const Transform& node, float length, Vec2 bend);

/// A track through two or more points, with as little twist as can be. The first node's top is towards `top`.
void layTrack(std::span<const Vec3> points, std::span<Transform> nodes, Vec3 top = up);

} // namespace orrery
