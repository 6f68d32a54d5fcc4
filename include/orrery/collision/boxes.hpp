/// Tests between axis-aligned boxes. Boxes that only touch do not overlap, so a box can rest on a floor, or slide along
/// a wall, without hitting it.
#pragma once

#include <orrery/core/bounds.hpp>

#include <optional>

namespace orrery {

constexpr bool overlaps(const Box& a, const Box& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y && a.min.z < b.max.z &&
           b.min.z < a.max.z;
}

struct Impact {
    float fraction = 0; ///< of the motion that is made before they touch, from 0 to 1
    Vec3 normal{0};     ///< of the obstacle's face that is struck
};

/// When `box`, moving by `motion`, runs into `obstacle`, however fast it goes. Arriving just at the end counts. Boxes
/// that overlap at the start have no impact. An edge struck exactly counts as the top or the bottom.
std::optional<Impact> sweep(const Box& box, Vec3 motion, const Box& obstacle);

} // namespace orrery
