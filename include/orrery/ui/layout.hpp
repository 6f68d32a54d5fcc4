/// Layout is cutting rectangles out of others. Start from `safeArea()`.
#pragma once

#include <orrery/core/bounds.hpp>

namespace orrery {

/// Points of a rectangle on the canvas, for `anchored`, `Rect::at` and `TextStyle::anchor`.
namespace anchors {
inline constexpr Vec2 topLeft{0, 0};
inline constexpr Vec2 top{0.5f, 0};
inline constexpr Vec2 topRight{1, 0};
inline constexpr Vec2 left{0, 0.5f};
inline constexpr Vec2 center{0.5f, 0.5f};
inline constexpr Vec2 right{1, 0.5f};
inline constexpr Vec2 bottomLeft{0, 1};
inline constexpr Vec2 bottom{0.5f, 1};
inline constexpr Vec2 bottomRight{1, 1};
} // namespace anchors

/// A rectangle of `size`, or as much as fits, at that point of `outer`.
inline Rect anchored(Rect outer, Vec2 anchor, Vec2 size) {
    size = glm::min(size, outer.size());
    const Vec2 corner = outer.min + (outer.size() - size) * anchor;
    return {corner, corner + size};
}

namespace detail {

template <int Axis> struct Strip {
    Rect rest; ///< what has not been taken
    float gap = 0;

    Rect take(float length) {
        Rect taken = rest;
        taken.max[Axis] = rest.min[Axis] + length;
        rest.min[Axis] += length + gap;
        return taken;
    }

    Rect takeLast(float length) {
        Rect taken = rest;
        taken.min[Axis] = rest.max[Axis] - length;
        rest.max[Axis] -= length + gap;
        return taken;
    }

    /// The length of each of `count` equal parts of the rest.
    float share(int count) const { return (rest.size()[Axis] + gap) / static_cast<float>(count) - gap; }
};

} // namespace detail

/// Hands out rectangles from left to right: `Row row{area, 12}; Rect icon = row.take(64); Rect text = row.rest;`
using Row = detail::Strip<0>;

/// Likewise, from top to bottom.
using Column = detail::Strip<1>;

} // namespace orrery
