#pragma once

#include "separation.hpp"

namespace orrery::collision {

struct Nearest {
    /// The distance between the cores. Where they meet it is zero or less: they overlap by at least that much, and the
    /// other fields mean nothing.
    double gap = 0;
    DVec3 normal{up};
    DVec3 onSecond{0}; ///< the nearest point of the second core, counted from its centre
};

/// Ends early, with a gap along the normal, once that is more than `enough`. Neither shape is a plane.
Nearest gjk(const Convex& a, const Convex& b, double enough);

} // namespace orrery::collision
