/// A shape is a value that says both what it is and where. `Sphere` and the axis-aligned `Box` are in core/bounds.hpp.
/// Any size may be zero.
#pragma once

#include <orrery/collision/hull.hpp>
#include <orrery/collision/triangle_mesh.hpp>
#include <orrery/core/bounds.hpp>

#include <variant>

namespace orrery {

/// The default is the unit cube.
struct OrientedBox {
    Vec3 center{0};
    Vec3 size{1};
    Quat rotation = noRotation;

    constexpr bool operator==(const OrientedBox&) const = default;
};

/// All that is within `radius` of a line segment.
struct Capsule {
    Vec3 from{0};
    Vec3 to{0};
    float radius = 0;

    /// Upright, with its lowest point at the origin. `height` includes both caps.
    static constexpr Capsule standing(float height, float radius) {
        return {up * radius, up * (height > 2 * radius ? height - radius : radius), radius};
    }

    constexpr bool operator==(const Capsule&) const = default;
};

/// Solid and endless behind its face. The default is the ground at y = 0.
struct Plane {
    Vec3 normal = up; ///< out of the solid; of any length but zero
    Vec3 point{0};    ///< on the face

    constexpr bool operator==(const Plane&) const = default;
};

using Shape = std::variant<Sphere, Box, OrientedBox, Capsule, Plane, Hull, TriangleMesh>;

/// No coordinate may be further from zero than this. It is also how far the bounds of a plane reach.
inline constexpr float maxCoordinate = 1e18f;

/// False where the box is inside out, or has a coordinate that is NaN or past `maxCoordinate`.
constexpr bool isUsable(const Box& box) {
    const auto usable = [](float min, float max) {
        return -maxCoordinate <= min && min <= max && max <= maxCoordinate;
    };
    return usable(box.min.x, box.max.x) && usable(box.min.y, box.max.y) && usable(box.min.z, box.max.z);
}

/// The smallest box that holds the shape, rounded outwards; for a mesh that is turned, a larger one. It is not usable
/// where the shape has a NaN, an infinity or a negative size.
Box bounds(const Shape& shape);

/// The shape, scaled, turned and moved. Where its kind cannot follow exactly, it grows to hold the true result: a `Box`
/// stays axis-aligned, a radius takes the largest scale, and an `OrientedBox` is not sheared.
Shape transformed(const Shape& shape, const Transform& transform);

} // namespace orrery
