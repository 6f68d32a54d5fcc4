#pragma once

#include "../doubles.hpp"

#include <orrery/core/result.hpp>

#include <span>
#include <vector>

namespace orrery::collision {

/// The points that a shape is fitted to, checked, and counted from the middle of their box.
struct PointCloud {
    std::vector<DVec3> points;
    DVec3 origin{0};
    double noise = 0; ///< how far rounding to floats may have moved points out of a plane

    static Result<PointCloud> of(std::span<const Vec3> points);

    /// Of those that are farthest in a direction of length 1, to within the noise, a corner.
    DVec3 support(DVec3 direction) const;
};

/// The places in `points` of the corners of their outline, anticlockwise as seen against `normal`. A corner that is
/// within `tolerance` of being straight is left out.
std::vector<std::size_t> convexOutline(std::span<const DVec3> points, DVec3 normal, double tolerance);

} // namespace orrery::collision
