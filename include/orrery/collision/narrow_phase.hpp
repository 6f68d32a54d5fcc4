/// Whether, where and when two shapes meet. Every function takes any two shapes, allocates nothing, and gives the same
/// bits on every machine.
///
/// Shapes that only touch do not overlap, so a box can rest on a floor, or slide along a wall, without hitting it. Two
/// planes never meet. A `margin` has the first shape count as that much fatter on every side.
#pragma once

#include <orrery/collision/shapes.hpp>

#include <array>
#include <limits>
#include <optional>
#include <span>
#include <tuple>

namespace orrery {

// ---- Whether

constexpr bool overlaps(const Box& a, const Box& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y && a.min.z < b.max.z &&
           b.min.z < a.max.z;
}

bool overlaps(const Shape& a, const Shape& b);

/// False only for a shape that is wholly outside one of the frustum's planes.
bool mayContain(const Frustum& frustum, const Shape& shape);

// ---- Where

struct ContactPoint {
    Vec3 position{0}; ///< on the surface of the second shape
    float depth = 0;  ///< the first shape's surface is this far from there, against the normal
};

struct Contact {
    Vec3 normal{0};  ///< out of the second shape, towards the first
    float depth = 0; ///< moving the first shape by `normal * depth` is the shortest way to part them

    /// Up to four that span the area of contact, the deepest first.
    std::span<const ContactPoint> points() const { return {pointArray.data(), pointCount}; }

    std::array<ContactPoint, 4> pointArray{};
    std::uint32_t pointCount = 0;
    std::uint32_t triangle = 0; ///< where a shape is a mesh

    /// The same contact, with the shapes the other way round.
    Contact flipped() const;
};

/// None unless they overlap. With a mesh it is the contact with the deepest triangle, with the points of all those that
/// push the same way.
std::optional<Contact> contact(const Shape& a, const Shape& b, float margin = 0);

// ---- When

struct Impact {
    float fraction = 0;         ///< of the motion that is made before they touch, from 0 to 1
    Vec3 normal{0};             ///< out of the obstacle
    Vec3 point{0};              ///< on the obstacle, in the middle of the area that is struck
    std::uint32_t triangle = 0; ///< where a shape is a mesh
};

/// When `shape`, moving by `motion` without turning, runs into `obstacle`, however fast it goes and however thin they
/// are. Arriving just at the end counts. Shapes that overlap at the start have an impact at 0 if the motion takes them
/// deeper, and none otherwise. Where both move, pass the difference of their motions.
std::optional<Impact> sweep(const Shape& shape, Vec3 motion, const Shape& obstacle, float margin = 0);

// ---- Rays

struct Ray {
    Vec3 origin{0};
    Vec3 direction = forward; ///< of any length; one of zero hits nothing
    float maxDistance = std::numeric_limits<float>::max();

    static Ray between(Vec3 from, Vec3 to) { return {from, to - from, glm::distance(from, to)}; }
};

struct RayHit {
    float distance = 0;
    Vec3 normal{0}; ///< of the surface; for a mesh, of the side that is hit
    Vec3 point{0};
    std::uint32_t triangle = 0; ///< where the shape is a mesh
};

/// Where the ray enters the shape. One that starts inside does not hit it, and none slips between two triangles.
std::optional<RayHit> raycast(const Ray& ray, const Shape& shape);

} // namespace orrery
