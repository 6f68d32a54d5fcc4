// Chooses a method for each pair of cores: a formula where there is one, and GJK and EPA otherwise.
#include "separation.hpp"

#include "epa.hpp"
#include "gjk.hpp"

namespace orrery::collision {
namespace {

using Core = Convex::Core;

Separation fromPlane(const Convex& a, const Convex& plane) {
    const DVec3 normal = plane.axes[0];
    if (a.core == Core::plane) return {endless, normal};
    return {dot(a.center - plane.center + a.support(-normal), normal), normal};
}

Separation pointFromBox(DVec3 point, const Convex& box) {
    const DVec3 local = (point - box.center) * box.axes;
    const DVec3 outside = local - glm::clamp(local, -box.halfSize, box.halfSize);
    if (outside != DVec3{0}) return {glm::length(outside), box.axes * directionOf(outside)};

    const DVec3 gaps = glm::abs(local) - box.halfSize;
    int axis = 1;
    for (const int other : {0, 2}) axis = gaps[other] > gaps[axis] ? other : axis;
    return {gaps[axis], local[axis] < 0 ? -box.axes[axis] : box.axes[axis]};
}

/// The separating axis test: Gottschalk, Lin and Manocha, "OBBTree", 1996. Faces win ties, and y goes first.
Separation boxFromBox(const Convex& a, const Convex& b, double enough) {
    const DVec3 offset = a.center - b.center;
    const double tolerance = toleranceOf(a, b);
    Separation best{-endless};
    const auto offer = [&](DVec3 axis) {
        const double along = dot(offset, axis);
        const double gap =
            std::abs(along) - dot(glm::abs(axis * a.axes), a.halfSize) - dot(glm::abs(axis * b.axes), b.halfSize);
        if (gap > best.gap + tolerance) best = {gap, along < 0 ? -axis : axis};
    };
    for (const int axis : {1, 0, 2}) offer(b.axes[axis]);
    if (best.gap > enough || a.axes == b.axes) return best;
    for (const int axis : {1, 0, 2}) offer(a.axes[axis]);
    for (int edges = 0; edges < 9 && best.gap <= enough; ++edges) {
        // Edges that are nearly parallel give a direction that is mostly rounding. It is as valid a test as any.
        offer(directionOf(cross(a.axes[edges / 3], b.axes[edges % 3])));
    }
    return best;
}

/// Of the cores.
std::optional<Separation> byFormula(const Convex& a, const Convex& b, double enough) {
    const auto flipped = [](Separation found) { return Separation{found.gap, -found.normal}; };
    if (b.core == Core::plane) return fromPlane(a, b);
    if (a.core == Core::plane) return flipped(fromPlane(b, a));
    if (a.core == Core::point && b.core == Core::point)
        return Separation{glm::distance(a.center, b.center), directionOf(a.center - b.center)};
    if (a.core == Core::point && b.core == Core::box) return pointFromBox(a.center, b);
    if (a.core == Core::box && b.core == Core::point) return flipped(pointFromBox(b.center, a));
    if (a.core == Core::box && b.core == Core::box) {
        // It does not find the distance between two corners, which matters only where they are rounded.
        const Separation found = boxFromBox(a, b, enough);
        if (found.gap <= 0 || found.gap >= a.radius + b.radius) return found;
    }
    return std::nullopt;
}

} // namespace

Separation separation(const Convex& a, const Convex& b, double enough) {
    const double radii = a.radius + b.radius;
    std::optional<Separation> cores = byFormula(a, b, enough + radii);
    if (!cores) {
        const Nearest nearest = gjk(a, b, enough + radii);
        cores = nearest.gap > 0 ? Separation{nearest.gap, nearest.normal} : epa(a, b);
    }
    return {cores->gap - radii, cores->normal};
}

bool overlap(const Convex& a, const Convex& b) {
    const double radii = a.radius + b.radius;
    const double limit = radii - toleranceOf(a, b);
    if (const std::optional<Separation> cores = byFormula(a, b, radii)) return cores->gap < limit;
    const Nearest nearest = gjk(a, b, radii);
    return nearest.gap < limit || (nearest.gap <= 0 && epa(a, b).gap < limit);
}

} // namespace orrery::collision
