#pragma once

#include <orrery/core/math.hpp>

#include <array>
#include <limits>

namespace orrery {

/// An axis-aligned rectangle.
struct Rect {
    Vec2 min{0};
    Vec2 max{0};

    static constexpr Rect around(Vec2 center, Vec2 size) { return {center - size * 0.5f, center + size * 0.5f}; }

    constexpr Vec2 center() const { return (min + max) * 0.5f; }
    constexpr Vec2 size() const { return max - min; }
    constexpr Rect moved(Vec2 offset) const { return {min + offset, max + offset}; }
    constexpr Rect grown(Vec2 margin) const { return {min - margin, max + margin}; }
    constexpr Rect grown(float margin) const { return grown(Vec2{margin}); }

    /// (0, 0) is `min`, and (1, 1) is `max`.
    constexpr Vec2 at(Vec2 fraction) const { return min + size() * fraction; }

    constexpr bool empty() const { return min.x >= max.x || min.y >= max.y; }
    Rect within(Rect other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    constexpr bool contains(Vec2 p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }
};

/// An axis-aligned box. The default is empty, and grows to hold what it is given.
struct Box {
    Vec3 min{std::numeric_limits<float>::max()};
    Vec3 max{std::numeric_limits<float>::lowest()};

    static constexpr Box around(Vec3 center, Vec3 size) { return {center - size * 0.5f, center + size * 0.5f}; }

    constexpr bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    constexpr Vec3 center() const { return (min + max) * 0.5f; }
    constexpr Vec3 size() const { return max - min; }
    constexpr Box moved(Vec3 offset) const { return {min + offset, max + offset}; }
    constexpr Box grown(float margin) const { return {min - margin, max + margin}; }

    constexpr bool contains(const Box& box) const {
        return min.x <= box.min.x && min.y <= box.min.y && min.z <= box.min.z && box.max.x <= max.x &&
               box.max.y <= max.y && box.max.z <= max.z;
    }

    void include(const Box& box) {
        min = glm::min(min, box.min);
        max = glm::max(max, box.max);
    }

    void include(Vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    /// The smallest box that holds this one after an affine transformation.
    Box transformed(const Mat4& matrix) const;

    constexpr bool operator==(const Box&) const = default;
};

struct Sphere {
    Vec3 center{0};
    float radius = 0;

    constexpr bool operator==(const Sphere&) const = default;
};

/// What a camera can see.
struct Frustum {
    /// Unit normals that point inwards in xyz, and offsets in w: `dot(normal, p) + w` is how far inside `p` is.
    std::array<Vec4, 6> planes{};
    static constexpr std::size_t nearPlane = 4; ///< after left, right, bottom and top

    /// From a matrix that takes world space to OpenGL's clip space.
    static Frustum of(const Mat4& viewProjection);

    /// False only for one that is wholly outside.
    bool mayContain(Sphere sphere) const;
    bool mayContain(const Box& box) const;
};

} // namespace orrery
