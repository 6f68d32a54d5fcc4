#pragma once

#include "../doubles.hpp"

#include <orrery/collision/shapes.hpp>

#include <optional>

namespace orrery::collision {

/// A polygon, a segment or a point.
struct Face {
    static constexpr std::size_t capacity = 64;

    std::array<DVec3, capacity> corners;
    std::size_t count = 0;
    DVec3 normal{0}; ///< of a polygon, whose corners go round it either way

    void add(DVec3 corner) {
        if (count < capacity) corners[count++] = corner;
    }
};

/// Any shape but a mesh, or a triangle of a mesh, as all that is within `radius` of a core with flat faces. The
/// algorithms see only the core, on which they end in a few steps, and add the radius afterwards.
struct Convex {
    enum class Core { point, segment, triangle, box, hull, plane };

    Core core = Core::point;
    DVec3 center{0};
    double radius = 0;
    double reach = 0; ///< the core is within this distance of the centre

    /// For a segment, the first leads to one end. For a triangle, each leads to a corner. For a plane, the first is its
    /// normal. For a box and a hull they are its own axes.
    DMat3 axes{0};
    DVec3 halfSize{0};                    ///< of a box
    const Hull::Geometry* hull = nullptr; ///< of a hull

    /// None for a mesh, and for a shape that has a NaN, an infinity or a negative size.
    static std::optional<Convex> of(const Shape& shape);
    static Convex triangle(const std::array<DVec3, 3>& corners);

    /// A corner of the core that is farthest in `direction`, counted from the centre. A plane has none.
    DVec3 support(DVec3 direction) const;

    /// How far the whole shape reaches from its centre in `direction`, in multiples of that one's length.
    double extent(DVec3 direction) const {
        return dot(support(direction), direction) + (radius > 0 ? radius * glm::length(direction) : 0);
    }

    /// The part of the core that faces most nearly in `direction`, counted from the centre.
    Face face(DVec3 direction) const;

    /// Half of its width where it is thinnest; endless for a hull or a plane, which are never flat.
    double halfThickness() const;
};

} // namespace orrery::collision
