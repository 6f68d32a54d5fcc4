#include <orrery/collision/outline.hpp>

#include "convex.hpp"

namespace orrery {

using namespace collision;

namespace {

using DrawLine = FunctionRef<void(Vec3, Vec3)>;

/// From `center + u` through `center + v` to `center - u`.
void halfCircle(Vec3 center, Vec3 u, Vec3 v, DrawLine line) {
    constexpr int segments = 12;
    Vec3 from = center + u;
    for (int i = 1; i <= segments; ++i) {
        const Vec2 angle = exact::onCircle(pi * static_cast<float>(i) / segments);
        const Vec3 to = center + u * angle.x + v * angle.y;
        line(std::exchange(from, to), to);
    }
}

void outlineRound(const Convex& shape, DrawLine line) {
    const DVec3 axis = directionOf(shape.axes[0]);
    const Vec3 along = axis * shape.radius;
    const Vec3 u = perpendicularTo(axis) * shape.radius;
    const Vec3 v = cross(axis, DVec3{u});
    const Vec3 top = shape.center + shape.axes[0];
    const Vec3 bottom = shape.center - shape.axes[0];
    for (const Vec3 side : {u, v}) {
        halfCircle(top, side, along, line);
        halfCircle(bottom, side, -along, line);
    }
    for (const float sign : {1.f, -1.f}) {
        halfCircle(top, u, v * sign, line);
        if (shape.core == Convex::Core::point) continue;
        halfCircle(bottom, u, v * sign, line);
        for (const Vec3 side : {u, v}) line(bottom + side * sign, top + side * sign);
    }
}

void outlineBox(const Convex& box, DrawLine line) {
    const auto corner = [&](unsigned bits) {
        const glm::bvec3 high{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
        return Vec3{box.center + box.axes * glm::mix(-box.halfSize, box.halfSize, high)};
    };
    for (unsigned from = 0; from < 8; ++from) {
        for (const unsigned axis : {1u, 2u, 4u}) {
            if ((from & axis) == 0) line(corner(from), corner(from | axis));
        }
    }
}

void outlinePlane(const Convex& plane, DrawLine line) {
    constexpr int reach = 10;
    const DVec3 u = perpendicularTo(plane.axes[0]);
    const DVec3 v = cross(plane.axes[0], u);
    for (int i = -reach; i <= reach; i += 2) {
        for (const auto& [along, across] : {std::pair{u, v}, {v, u}}) {
            const DVec3 middle = plane.center + across * static_cast<double>(i);
            line(middle - along * double{reach}, middle + along * double{reach});
        }
    }
}

void outlineHull(const Hull& hull, DrawLine line) {
    const auto vertex = [&](std::uint8_t number) { return hull.placement().apply(hull.geometry().vertices[number]); };
    for (const Hull::Face& face : hull.geometry().faces) {
        std::uint8_t from = face.corners.back();
        for (const std::uint8_t to : face.corners) {
            if (from < to) line(vertex(from), vertex(to)); // the next face has it the other way round
            from = to;
        }
    }
}

void outlineMesh(const TriangleMesh& mesh, DrawLine line) {
    for (std::uint32_t number = 0; number < mesh.size(); ++number) {
        const std::array<Vec3, 3> corners = mesh.triangle(number);
        for (std::size_t i = 0; i < 3; ++i) line(corners[i], corners[(i + 1) % 3]);
    }
}

} // namespace

void outline(const Shape& shape, DrawLine line) {
    if (const auto* mesh = std::get_if<TriangleMesh>(&shape)) outlineMesh(*mesh, line);
    const std::optional<Convex> convex = Convex::of(shape);
    if (!convex) return;
    switch (convex->core) {
    case Convex::Core::box: outlineBox(*convex, line); break;
    case Convex::Core::plane: outlinePlane(*convex, line); break;
    case Convex::Core::hull: outlineHull(std::get<Hull>(shape), line); break;
    default: outlineRound(*convex, line);
    }
}

} // namespace orrery
