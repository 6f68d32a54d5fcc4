#include "point_cloud.hpp"

#include <orrery/collision/fit.hpp>

#include <algorithm>
#include <tuple>

namespace orrery::collision {

Result<PointCloud> PointCloud::of(std::span<const Vec3> points) {
    const Result<Box> box = fitBox(points);
    if (!box) return fail(box.error());
    PointCloud cloud{{}, box->center(), 4e-7 * largest(glm::max(-box->min, box->max))};
    cloud.points.reserve(points.size());
    for (const Vec3 point : points) cloud.points.push_back(DVec3{point} - cloud.origin);
    return cloud;
}

DVec3 PointCloud::support(DVec3 direction) const {
    double farthest = -endless;
    for (const DVec3 point : points) farthest = std::max(farthest, dot(point, direction));
    // The point of a face that is farthest from any given point is one of its corners.
    const DVec3* best = nullptr;
    for (const DVec3& point : points) {
        if (dot(point, direction) >= farthest - noise / 2 && (best == nullptr || squared(point) > squared(*best)))
            best = &point;
    }
    return best != nullptr ? *best : DVec3{0};
}

// Andrew, "Another Efficient Algorithm for Convex Hulls in Two Dimensions", 1979.
std::vector<std::size_t> convexOutline(std::span<const DVec3> points, DVec3 normal, double tolerance) {
    const DVec3 u = perpendicularTo(normal);
    const DVec3 v = cross(normal, u);
    std::vector<std::tuple<double, double, std::size_t>> sorted;
    sorted.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) sorted.emplace_back(dot(points[i], u), dot(points[i], v), i);
    std::sort(sorted.begin(), sorted.end());

    const auto bulges = [&](std::size_t before, std::size_t corner, std::size_t after, double least) {
        const DVec3 chord = points[after] - points[before];
        return dot(cross(points[corner] - points[before], chord), normal) > least * glm::length(chord);
    };
    std::vector<std::size_t> outline;
    for (int half = 0; half < 2; ++half) {
        const std::size_t first = outline.size();
        for (const auto& [x, y, next] : sorted) {
            while (outline.size() >= first + 2 && !bulges(outline[outline.size() - 2], outline.back(), next, 0))
                outline.pop_back();
            outline.push_back(next);
        }
        outline.pop_back(); // the other half starts with it
        std::reverse(sorted.begin(), sorted.end());
    }

    // Only now, since among points that are nearly in a row, the order above need not be their order in the row.
    for (std::size_t i = outline.size(); i-- > 0 && outline.size() > 3;) {
        const std::size_t count = outline.size();
        if (!bulges(outline[(i + count - 1) % count], outline[i], outline[(i + 1) % count], tolerance))
            outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return outline;
}

} // namespace orrery::collision
