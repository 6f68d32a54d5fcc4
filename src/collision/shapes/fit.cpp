#include <orrery/collision/fit.hpp>

#include "point_cloud.hpp"
#include "polytope.hpp"

#include <algorithm>

namespace orrery {

using namespace collision;

namespace {

DVec3 farthestFrom(DVec3 center, std::span<const DVec3> points) {
    return *std::max_element(points.begin(), points.end(),
                             [&](DVec3 a, DVec3 b) { return squared(a - center) < squared(b - center); });
}

/// The centre of the smallest sphere that holds `points` and has the last of them on its surface. It tries every
/// sphere that rests on up to three others, which is quick for so few, and safe where they are in a row or a ring.
DVec3 smallestSphereOnLast(std::span<const DVec3> points) {
    const DVec3 last = points.back();
    DVec3 best = last;
    double smallest = endless;
    const auto offer = [&](DVec3 numerator, double denominator) {
        if (denominator == 0) return;
        const DVec3 center = last + numerator / (2 * denominator);
        const double size = squared(farthestFrom(center, points) - center);
        if (size >= smallest) return;
        smallest = size;
        best = center;
    };
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const DVec3 a = points[i] - last;
        offer(a, 1);
        for (std::size_t j = 0; j < i; ++j) {
            const DVec3 b = points[j] - last;
            const DVec3 normal = cross(a, b);
            offer(cross(b * squared(a) - a * squared(b), normal), squared(normal));
            for (std::size_t k = 0; k < j; ++k) {
                const DVec3 c = points[k] - last;
                offer(cross(b, c) * squared(a) + cross(c, a) * squared(b) + normal * squared(c), dot(normal, c));
            }
        }
    }
    return best;
}

/// The span of the points along each of the axes.
std::pair<DVec3, DVec3> spanAlong(const DMat3& axes, std::span<const DVec3> points) {
    DVec3 min{endless};
    DVec3 max{-endless};
    for (const DVec3 point : points) {
        min = glm::min(min, point * axes);
        max = glm::max(max, point * axes);
    }
    return {min, max};
}

/// Of the boxes that it is offered, it keeps the axes of the smallest.
struct BoxSearch {
    std::vector<DVec3> corners;
    double noise = 0;
    DMat3 best{1};
    double smallest = endless;

    /// With a little thickness, so that flat boxes compare by area.
    double volume(const DMat3& axes, std::span<const DVec3> points) const {
        const auto [min, max] = spanAlong(axes, points);
        const DVec3 size = max - min + 100 * noise;
        return size.x * size.y * size.z;
    }

    void offerFace(DVec3 normal, const auto& outline) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const DVec3 across = cross(corners[outline[(i + 1) % outline.size()]] - corners[outline[i]], normal);
            if (across == DVec3{0}) continue;
            const DMat3 axes{cross(normal, directionOf(across)), normal, directionOf(across)};
            const double size = volume(axes, corners);
            if (size >= smallest) continue;
            smallest = size;
            best = axes;
        }
    }
};

DMat3 tightestAxes(std::span<const Vec3> points, const PointCloud& cloud) {
    BoxSearch search{.corners = {}, .noise = cloud.noise};
    if (const auto flat = Polytope{}.start([&](DVec3 direction) { return cloud.support(direction); }, cloud.noise)) {
        std::vector<std::size_t> outline;
        for (const std::size_t corner : convexOutline(cloud.points, *flat, cloud.noise)) {
            outline.push_back(outline.size());
            search.corners.push_back(cloud.points[corner]);
        }
        search.offerFace(*flat, outline);
    } else if (const Result<Hull> hull = Hull::around(points, Hull::maxVertices)) {
        search.corners.assign(hull->geometry().vertices.begin(), hull->geometry().vertices.end());
        for (const Hull::Face& face : hull->geometry().faces) search.offerFace(directionOf(face.normal), face.corners);
    }
    const bool smaller = search.volume(search.best, cloud.points) < 0.9999 * search.volume(DMat3{1}, cloud.points);
    return smaller ? search.best : DMat3{1};
}

} // namespace

Result<Box> fitBox(std::span<const Vec3> points) {
    if (points.empty()) return fail("there are no points to fit a shape to");
    Box box;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!isUsable({points[i], points[i]})) return fail("point ", i, " is not a number, or is too far out");
        box.include(points[i]);
    }
    return box;
}

// Pivoting, as in Gärtner, "Fast and Robust Smallest Enclosing Balls", 1999: the sphere is fitted to a few points, and
// the one that is farthest outside it joins them.
Result<Sphere> fitSphere(std::span<const Vec3> points) {
    const Result<PointCloud> cloud = PointCloud::of(points);
    if (!cloud) return fail(cloud.error());

    std::vector<DVec3> few{farthestFrom(DVec3{0}, cloud->points)};
    DVec3 center = few.front();
    while (few.size() < 48) {
        const DVec3 outermost = farthestFrom(center, cloud->points);
        if (squared(outermost - center) <= squared(farthestFrom(center, few) - center) * (1 + 1e-7)) break;
        few.push_back(outermost);
        center = smallestSphereOnLast(few);
    }

    const Vec3 rounded = cloud->origin + center;
    center = DVec3{rounded} - cloud->origin;
    return Sphere{rounded, roundedUp(glm::distance(center, farthestFrom(center, cloud->points)))};
}

Result<OrientedBox> fitOrientedBox(std::span<const Vec3> points) {
    const Result<PointCloud> cloud = PointCloud::of(points);
    if (!cloud) return fail(cloud.error());

    // Each part is worked out from the rounded ones before it.
    const Quat rotation{glm::quat_cast(tightestAxes(points, *cloud))};
    const DMat3 axes = axesOf(rotation);
    const auto [min, max] = spanAlong(axes, cloud->points);
    const Vec3 center = cloud->origin + axes * ((min + max) / 2.);
    const DVec3 middle = (DVec3{center} - cloud->origin) * axes;
    return OrientedBox{center, roundedOut(DVec3{0}, 2. * glm::max(max - middle, middle - min)).max, rotation};
}

} // namespace orrery
