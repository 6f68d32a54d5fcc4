// Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between Complex Objects", 1988, with the
// signed volumes of Montanari, Petrinic and Barbieri, 2017.
//
// The differences between the points of two convex shapes make a convex set, which holds the origin just where the
// shapes meet. A simplex of up to four of its corners is walked towards the origin.
#include "gjk.hpp"

namespace orrery::collision {
namespace {

using Corners = std::array<DVec3, 4>;

/// The point of a simplex that is nearest to the origin. It is worked out from normals rather than from the weights,
/// which keeps its direction true where the simplex is large and near.
struct Foot {
    DVec3 point{endless};
    std::array<double, 4> weights{}; ///< of the corners; zero for those that play no part
    double depth = 0;                ///< of the origin inside a tetrahedron

    void takeIfNearer(const Foot& other) {
        if (squared(other.point) < squared(point)) *this = other;
    }
};

Foot onSegment(const Corners& corners, std::size_t i, std::size_t j) {
    const DVec3 edge = corners[j] - corners[i];
    const double towardsJ = -dot(corners[i], edge);
    const double towardsI = dot(corners[j], edge);
    Foot foot;
    if (towardsJ <= 0 || towardsI <= 0) {
        const std::size_t end = towardsJ <= 0 ? i : j;
        foot.point = corners[end];
        foot.weights[end] = 1;
    } else {
        foot.point = cross(edge, cross(corners[i], edge)) / squared(edge);
        foot.weights[i] = towardsI / (towardsI + towardsJ);
        foot.weights[j] = towardsJ / (towardsI + towardsJ);
    }
    return foot;
}

Foot onTriangle(const Corners& corners, std::size_t i, std::size_t j, std::size_t k) {
    const DVec3 u = corners[j] - corners[i];
    const DVec3 v = corners[k] - corners[i];
    const DVec3 normal = cross(u, v);
    const bool flat = squared(normal) <= 1e-24 * squared(u) * squared(v);

    Foot inside;
    Foot onEdge;
    for (const auto& [corner, from, to] : {std::array{i, j, k}, {j, k, i}, {k, i, j}}) {
        const double area = flat ? 0 : dot(normal, cross(corners[from], corners[to] - corners[from]));
        if (area > 0) {
            inside.weights[corner] = area / squared(normal);
        } else {
            onEdge.takeIfNearer(onSegment(corners, from, to));
        }
    }
    if (onEdge.point.x != endless) return onEdge;
    inside.point = normal * (dot(normal, corners[i]) / squared(normal));
    return inside;
}

Foot onTetrahedron(const Corners& corners, double tolerance) {
    Foot onFace;
    double depth = endless;
    for (std::size_t apex = 0; apex < 4; ++apex) {
        const std::size_t i = (apex + 1) % 4;
        const std::size_t j = (apex + 2) % 4;
        const std::size_t k = (apex + 3) % 4;
        const DVec3 normal = directionOf(cross(corners[j] - corners[i], corners[k] - corners[i]));
        const double height = dot(normal, corners[apex] - corners[i]);
        const double inwards = height < 0 ? dot(normal, corners[i]) : -dot(normal, corners[i]);
        if (std::abs(height) > tolerance && inwards > 0) {
            depth = std::min(depth, inwards);
        } else {
            onFace.takeIfNearer(onTriangle(corners, i, j, k));
        }
    }
    return onFace.point.x != endless ? onFace : Foot{.point = DVec3{0}, .depth = depth};
}

struct Simplex {
    Corners corners{};
    Corners onSecond{}; ///< the point of the second shape that each corner came from
    std::size_t count = 0;

    Foot foot(double tolerance) const {
        if (count == 1) return {corners[0], {1}};
        if (count == 2) return onSegment(corners, 0, 1);
        return count == 3 ? onTriangle(corners, 0, 1, 2) : onTetrahedron(corners, tolerance);
    }

    /// Drops the corners that play no part, and returns the foot's point on the second shape.
    DVec3 reduceTo(const Foot& foot) {
        DVec3 point{0};
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (foot.weights[i] == 0) continue;
            point += onSecond[i] * foot.weights[i];
            corners[kept] = corners[i];
            onSecond[kept++] = onSecond[i];
        }
        count = kept;
        return point;
    }
};

} // namespace

Nearest gjk(const Convex& a, const Convex& b, double enough) {
    const DVec3 offset = a.center - b.center;
    const double tolerance = toleranceOf(a, b);
    Simplex simplex;
    Nearest nearest{endless, directionOf(offset)};

    // Each round comes nearer, so it ends. The bound is for safety.
    for (int round = 0; round < 128; ++round) {
        const DVec3 onSecond = b.support(nearest.normal);
        const DVec3 corner = offset + a.support(-nearest.normal) - onSecond;
        const double gap = dot(corner, nearest.normal);
        if (gap > enough) return {gap, nearest.normal, onSecond};
        if (nearest.gap - gap <= tolerance) break;

        simplex.corners[simplex.count] = corner;
        simplex.onSecond[simplex.count++] = onSecond;
        const Foot foot = simplex.foot(tolerance);
        const double distance = glm::length(foot.point);
        if (distance <= tolerance) return {-foot.depth};
        if (distance >= nearest.gap) break;
        nearest = {distance, foot.point / distance, simplex.reduceTo(foot)};
    }
    return nearest;
}

} // namespace orrery::collision
