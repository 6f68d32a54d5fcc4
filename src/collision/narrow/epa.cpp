// The expanding polytope algorithm: van den Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game
// Objects", 2001. The depth is the distance from the origin to the surface of the set of differences (see gjk.cpp).
//
// It starts from a large tetrahedron of its own. GJK's last simplex is often flat just where shapes rest on each other.
#include "epa.hpp"

#include "../shapes/polytope.hpp"

#include <algorithm>

namespace orrery::collision {

Separation epa(const Convex& a, const Convex& b) {
    const DVec3 offset = b.center - a.center;
    const auto support = [&](DVec3 direction) { return offset + b.support(direction) - a.support(-direction); };
    const double tolerance = toleranceOf(a, b);

    Polytope polytope;
    if (const std::optional<DVec3> flat = polytope.start(support, tolerance / 4)) return {0, *flat};

    // Every direction that is tried is a way to part them, so the best so far is a true answer even if room runs out.
    Separation best{-endless};
    for (bool grown = true; grown;) {
        const std::span<const Polytope::Triangle> triangles = polytope.triangles();
        const Polytope::Triangle nearest = *std::min_element(
            triangles.begin(), triangles.end(), [](const auto& x, const auto& y) { return x.offset < y.offset; });
        const DVec3 corner = support(nearest.normal);
        const double depth = dot(corner, nearest.normal);
        if (-depth > best.gap) best = {-depth, nearest.normal};
        grown = -best.gap - nearest.offset > tolerance / 4 && polytope.add(corner, tolerance / 64);
    }
    return best;
}

} // namespace orrery::collision
