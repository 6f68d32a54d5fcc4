#include "convex.hpp"

#include <algorithm>

namespace orrery::collision {
namespace {

using Core = Convex::Core;

Convex boxAt(DVec3 center, DVec3 halfSize, const DMat3& axes) {
    const bool insideOut = glm::any(glm::lessThan(halfSize, DVec3{0}));
    return {.core = Core::box,
            .center = center,
            .reach = insideOut ? endless : glm::length(halfSize),
            .axes = axes,
            .halfSize = halfSize};
}

struct Converter {
    Convex operator()(const Sphere& sphere) const { return {.center = sphere.center, .radius = sphere.radius}; }

    Convex operator()(const Box& box) const {
        return boxAt((DVec3{box.min} + DVec3{box.max}) / 2., (DVec3{box.max} - DVec3{box.min}) / 2., DMat3{1});
    }

    Convex operator()(const OrientedBox& box) const {
        return boxAt(box.center, DVec3{box.size} / 2., axesOf(box.rotation));
    }

    Convex operator()(const Capsule& capsule) const {
        const DVec3 half = (DVec3{capsule.to} - DVec3{capsule.from}) / 2.;
        return {.core = half == DVec3{0} ? Core::point : Core::segment,
                .center = DVec3{capsule.from} + half,
                .radius = capsule.radius,
                .reach = glm::length(half),
                .axes = {half, DVec3{0}, DVec3{0}}};
    }

    Convex operator()(const Plane& plane) const {
        const DVec3 normal = plane.normal;
        return {.core = Core::plane, .center = plane.point, .axes = {normal / glm::length(normal), DVec3{0}, DVec3{0}}};
    }

    Convex operator()(const Hull& hull) const {
        const DMat3 axes = hull.placement().axes;
        const Hull::Geometry& geometry = hull.geometry();
        return {.core = Core::hull,
                .center = DVec3{hull.placement().position} + axes * DVec3{geometry.center},
                .reach = geometry.radius * std::sqrt(squared(axes[0]) + squared(axes[1]) + squared(axes[2])),
                .axes = axes,
                .hull = &geometry};
    }

    Convex operator()(const TriangleMesh&) const { return {.reach = endless}; }
};

std::size_t farthestVertex(const Hull::Geometry& hull, DVec3 direction) {
    std::size_t best = 0;
    double farthest = -endless;
    for (std::size_t i = 0; i < hull.vertices.size(); ++i) {
        const double along = dot(DVec3{hull.vertices[i]}, direction);
        best = along > farthest ? i : best;
        farthest = along > farthest ? along : farthest;
    }
    return best;
}

DVec3 cornerOf(const Convex& hull, std::size_t vertex) {
    return hull.axes * (DVec3{hull.hull->vertices[vertex]} - DVec3{hull.hull->center});
}

void addBoxFace(const Convex& box, DVec3 direction, Face& face) {
    const DVec3 local = direction * box.axes;
    const DVec3 size = glm::abs(local);
    const int larger = size.y > size.x ? 1 : 0;
    const int axis = size.z > size[larger] ? 2 : larger;
    face.normal = local[axis] < 0 ? -box.axes[axis] : box.axes[axis];
    const DVec3 u = box.axes[(axis + 1) % 3] * box.halfSize[(axis + 1) % 3];
    const DVec3 v = box.axes[(axis + 2) % 3] * box.halfSize[(axis + 2) % 3];
    for (const DVec3 corner : {u + v, v - u, -u - v, u - v}) face.add(face.normal * box.halfSize[axis] + corner);
}

/// The best of those at the farthest vertex. One with very many corners is thinned, to leave room for clipping.
void addHullFace(const Convex& hull, DVec3 direction, Face& face) {
    const std::size_t farthest = farthestVertex(*hull.hull, direction * hull.axes);
    const DMat3 forNormals = glm::transpose(glm::inverse(hull.axes));
    std::span<const std::uint8_t> corners;
    for (const Hull::Face& candidate : hull.hull->faces) {
        if (std::find(candidate.corners.begin(), candidate.corners.end(), farthest) == candidate.corners.end())
            continue;
        const DVec3 normal = directionOf(forNormals * DVec3{candidate.normal});
        if (!corners.empty() && dot(normal, direction) <= dot(face.normal, direction)) continue;
        corners = candidate.corners;
        face.normal = normal;
    }
    const std::size_t count = std::min(corners.size(), Face::capacity / 2);
    for (std::size_t i = 0; i < count; ++i) face.add(cornerOf(hull, corners[i * corners.size() / count]));
}

} // namespace

std::optional<Convex> Convex::of(const Shape& shape) {
    const Convex convex = std::visit(Converter{}, shape);
    // Any NaN or infinity shows in this sum.
    const double size = squared(convex.center) + squared(convex.axes[0]) + convex.reach + convex.radius;
    if (size < 1e38 && convex.radius >= 0) return convex;
    return std::nullopt;
}

Convex Convex::triangle(const std::array<DVec3, 3>& corners) {
    const DVec3 u = corners[1] - corners[0];
    const DVec3 v = corners[2] - corners[0];
    // Counted from a corner, since finding the middle would round, and neighbours would no longer meet exactly.
    return {.core = Core::triangle,
            .center = corners[0],
            .reach = std::sqrt(std::max(squared(u), squared(v))),
            .axes = {DVec3{0}, u, v}};
}

DVec3 Convex::support(DVec3 direction) const {
    const DVec3 local = direction * axes;
    switch (core) {
    case Core::segment: return local.x < 0 ? -axes[0] : axes[0];
    case Core::triangle:
        return axes[local.x >= std::max(local.y, local.z) ? 0 : 1 + static_cast<int>(local.z > local.y)];
    case Core::box: return axes * glm::mix(halfSize, -halfSize, glm::lessThan(local, DVec3{0}));
    case Core::hull: return cornerOf(*this, farthestVertex(*hull, local));
    default: return DVec3{0};
    }
}

Face Convex::face(DVec3 direction) const {
    Face face;
    switch (core) {
    case Core::point: face.add(DVec3{0}); break;
    case Core::segment:
        face.add(-axes[0]);
        face.add(axes[0]);
        break;
    case Core::triangle:
        for (int corner = 0; corner < 3; ++corner) face.add(axes[corner]);
        if (const DVec3 normal = cross(axes[1], axes[2]); normal != DVec3{0}) face.normal = directionOf(normal);
        break;
    case Core::box: addBoxFace(*this, direction, face); break;
    case Core::hull: addHullFace(*this, direction, face); break;
    case Core::plane: face.normal = axes[0]; break;
    }
    return face;
}

double Convex::halfThickness() const {
    if (core == Core::hull || core == Core::plane) return endless;
    return radius - largestOf(-halfSize);
}

} // namespace orrery::collision
