#pragma once

#include "../shapes/convex.hpp"

namespace orrery::collision {

/// How two convex shapes stand to each other.
struct Separation {
    /// The gap between them along the normal. Where it is negative, they overlap, and it is the least depth in any
    /// direction. Where it is positive, it may be less than their distance.
    double gap = 0;
    DVec3 normal{up}; ///< from the second towards the first
};

/// Gaps and depths below this are rounding, and count as touching.
inline double toleranceOf(const Convex& a, const Convex& b) {
    return 1e-11 * (a.reach + a.radius + b.reach + b.radius);
}

/// The search ends early once it knows that the gap is more than `enough`.
Separation separation(const Convex& a, const Convex& b, double enough);

/// Quicker than finding the depth.
bool overlap(const Convex& a, const Convex& b);

} // namespace orrery::collision
