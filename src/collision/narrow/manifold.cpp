// Seen along the normal, the area of contact is where the two facing faces overlap. So one is clipped by the sides of
// the other: Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974.
#include "manifold.hpp"

#include "gjk.hpp"

#include <algorithm>

namespace orrery::collision {
namespace {

using Core = Convex::Core;

/// Keeps the part of `face` that is on the side of `point` to which `inwards` leads.
void clip(Face& face, DVec3 point, DVec3 inwards) {
    Face kept;
    for (std::size_t i = 0; i < face.count; ++i) {
        const DVec3 from = face.corners[i];
        const DVec3 to = face.corners[(i + 1) % face.count];
        const double fromInside = dot(from - point, inwards);
        const double toInside = dot(to - point, inwards);
        if (fromInside >= 0) kept.add(from);
        const bool crosses = (fromInside < 0 && toInside > 0) || (fromInside > 0 && toInside < 0);
        const bool wayBack = face.count == 2 && i == 1;
        if (crosses && !wayBack) kept.add(from + (to - from) * (fromInside / (fromInside - toInside)));
    }
    face.count = kept.count;
    std::copy_n(kept.corners.begin(), kept.count, face.corners.begin());
}

void clipToPolygon(Face& face, const Face& polygon, DVec3 normal) {
    DVec3 winding{0};
    for (std::size_t i = 2; i < polygon.count; ++i)
        winding += cross(polygon.corners[i - 1] - polygon.corners[0], polygon.corners[i] - polygon.corners[0]);
    if (polygon.count > 0 && winding == DVec3{0}) face.count = 0; // the side of a flat box
    const DVec3 axis = dot(winding, normal) < 0 ? -normal : normal;
    for (std::size_t i = 0; i < polygon.count; ++i)
        clip(face, polygon.corners[i], cross(axis, polygon.corners[(i + 1) % polygon.count] - polygon.corners[i]));
}

/// Calls `found(position, depth)` with points of the second core, counted from its centre, and the cores' depths there.
void clipFaces(const Convex& a, const Convex& b, DVec3 normal, const auto& found) {
    Face first = a.face(-normal);
    Face second = b.face(normal);
    const DVec3 offset = a.center - b.center;
    for (std::size_t i = 0; i < first.count; ++i) first.corners[i] += offset;

    const double firstFacing = std::abs(dot(first.normal, normal));
    const double secondFacing = std::abs(dot(second.normal, normal));
    const bool ontoFirst = a.core == Core::plane || (b.core != Core::plane && firstFacing > secondFacing + 1e-6);
    Face& reference = ontoFirst ? first : second;
    Face& incident = ontoFirst ? second : first;

    if (std::max(firstFacing, secondFacing) > 0.1) {
        clipToPolygon(incident, reference, normal);
    } else if (a.core == Core::segment && b.core == Core::segment &&
               squared(cross(directionOf(a.axes[0]), directionOf(b.axes[0]))) < 1e-4) {
        for (const DVec3 end : {b.axes[0], -b.axes[0]}) clip(incident, end, -end);
        reference.normal = cross(b.axes[0], cross(normal, b.axes[0]));
        if (dot(reference.normal, normal) <= 0.5 * squared(b.axes[0])) return; // end to end
    } else {
        return;
    }

    const DVec3 ofPlane = ontoFirst ? offset : DVec3{0};
    const DVec3 onReference = reference.count > 0 ? reference.corners[0] : ofPlane;
    for (const DVec3 corner : std::span{incident.corners.data(), incident.count}) {
        const double toReference = dot(onReference - corner, reference.normal) / dot(normal, reference.normal);
        found(ontoFirst ? corner : corner + normal * toReference, ontoFirst ? -toReference : toReference);
    }
}

/// The point of the second core that is deepest in the first, counted from its centre.
DVec3 deepestPoint(Convex a, const Convex& b, DVec3 normal, double coreDepth) {
    if (b.core == Core::plane || a.core == Core::point)
        return a.center - b.center + a.support(-normal) + normal * coreDepth;
    if (a.core == Core::plane || b.core == Core::point) return b.support(normal);
    a.center += normal * std::max(coreDepth + 1e4 * toleranceOf(a, b), 0.); // just apart, it is the nearest point
    return gjk(a, b, endless).onSecond;
}

} // namespace

void Manifold::add(const Convex& a, const Convex& b, const Separation& separation, double leastDepth) {
    const double radii = a.radius + b.radius;
    const double depth = -separation.gap;
    const double noise = 1e4 * toleranceOf(a, b);
    bool hasDeepest = false;
    const auto found = [&](DVec3 position, double coreDepth) {
        const bool deepest = coreDepth + radii >= depth - noise;
        if (!deepest && coreDepth + radii <= leastDepth) return;
        hasDeepest = hasDeepest || deepest;
        points_[count_++] = {b.center + position + separation.normal * b.radius, deepest ? depth : coreDepth + radii};
    };
    if (a.core != Core::point && b.core != Core::point) clipFaces(a, b, separation.normal, found);
    if (!hasDeepest) found(deepestPoint(a, b, separation.normal, depth - radii), depth - radii);
}

void Manifold::reduce(DVec3 normal) {
    std::size_t kept = 0;
    // Keeps the point that scores highest, if that is above `least`. Ties go to the outermost, which is a corner.
    const auto keepBest = [&](double least, const auto& score) {
        if (kept == count_) return;
        const auto rank = [&](const Point& point) {
            return std::pair{score(point), squared(point.position - points_[0].position)};
        };
        Point& best = *std::max_element(&points_[kept], points_.data() + count_,
                                        [&](const Point& x, const Point& y) { return rank(x) < rank(y); });
        if (score(best) > least) std::swap(points_[kept++], best);
    };
    keepBest(-endless, [](const Point& point) { return point.depth; });
    const DVec3 first = points_[0].position;
    keepBest(1e-14 * (1 + squared(first) * 1e-6), [&](const Point& point) { return squared(point.position - first); });
    if (kept == 2) {
        const DVec3 sideways = cross(normal, points_[1].position - first);
        for (const DVec3 side : {sideways, -sideways})
            keepBest(1e-4 * squared(side), [&](const Point& point) { return dot(point.position - first, side); });
    }
    count_ = kept;
}

} // namespace orrery::collision
