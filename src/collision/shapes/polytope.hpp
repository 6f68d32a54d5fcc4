#pragma once

#include "../doubles.hpp"

#include <orrery/core/function_ref.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace orrery::collision {

/// A convex surface of triangles that grows inside a convex set, a vertex at a time, without allocating. Both the hull
/// of a mesh and the depth of an overlap are found by growing one.
class Polytope {
public:
    static constexpr std::size_t maxVertices = 256;

    using Corners = std::array<std::uint8_t, 3>; ///< anticlockwise from outside

    struct Triangle {
        DVec3 normal;
        double offset;
        Corners corners;

        double heightOf(DVec3 point) const { return dot(normal, point) - offset; }
    };

    /// Starts as a large tetrahedron in the set whose farthest point in a direction is `support(direction)`. Where the
    /// set is no thicker than `tolerance`, it returns a normal to the set, and stays empty.
    std::optional<DVec3> start(FunctionRef<DVec3(DVec3)> support, double tolerance);

    /// Replaces the triangles that the point is more than `tolerance` above. It returns false, with nothing changed,
    /// where there is no room, or rounding has left those triangles with no single rim.
    bool add(DVec3 point, double tolerance);

    std::span<const DVec3> vertices() const { return {vertices_.data(), vertexCount_}; }
    std::span<const Triangle> triangles() const { return {triangles_.data(), triangleCount_}; }

private:
    void addTriangle(Corners corners);

    std::array<DVec3, maxVertices> vertices_;
    std::array<Triangle, 2 * maxVertices> triangles_;
    std::size_t vertexCount_ = 0;
    std::size_t triangleCount_ = 0;
};

} // namespace orrery::collision
