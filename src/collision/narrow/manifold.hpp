#pragma once

#include "separation.hpp"

namespace orrery::collision {

/// The points at which two shapes meet.
class Manifold {
public:
    struct Point {
        DVec3 position; ///< on the second shape
        double depth;
    };

    /// Adds the corners of the area in which two convex shapes meet, as far as they are deeper than `leastDepth`. There
    /// is always one with the separation's own depth.
    void add(const Convex& a, const Convex& b, const Separation& separation, double leastDepth);

    /// Keeps up to four that span the area, the deepest first. There is room for an `add` only after this.
    void reduce(DVec3 normal);

    std::span<const Point> points() const { return {points_.data(), count_}; }

private:
    std::array<Point, Face::capacity + 5> points_;
    std::size_t count_ = 0;
};

} // namespace orrery::collision
