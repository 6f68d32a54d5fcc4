#pragma once

#include <orrery/core/exact.hpp>
#include <orrery/core/math.hpp>

#include <bit>
#include <cstddef>
#include <cstring>

namespace orrery {

/// Where a thing is within its parent: scaled, then rotated, then moved.
struct Transform {
    Vec3 position{0};
    Quat rotation = noRotation;
    Vec3 scale{1};

    /// Turns on the spot about one of the parent's axes, which has length 1.
    void turn(Vec3 axis, float radians) { rotateTo(exact::angleAxis(radians, axis), rotation); }

    /// Turns about one of its own axes, as a pilot does.
    void turnLocal(Vec3 axis, float radians) { rotateTo(rotation, exact::angleAxis(radians, axis)); }

    void lookAt(Vec3 target, Vec3 top = up) { rotation = exact::lookAlong(target - position, top); }

    /// A point of its own space, in the parent's.
    Vec3 apply(Vec3 point) const { return position + rotation * (scale * point); }

    Mat4 matrix() const {
        const Mat3 axes = glm::mat3_cast(rotation);
        return {Vec4{axes[0] * scale.x, 0}, Vec4{axes[1] * scale.y, 0}, Vec4{axes[2] * scale.z, 0}, Vec4{position, 1}};
    }

    constexpr bool operator==(const Transform&) const = default;

private:
    /// Sets `rotation` to `p * q`, with one Newton step towards length 1, which stops rounding errors from adding up
    /// and costs no square root.
    void rotateTo(const Quat& p, const Quat& q) {
#ifdef __GNUC__ // The same sums in the same order, four at a time. Compilers do not find this by themselves.
        using Four [[gnu::vector_size(16)]] = float;
        static_assert(offsetof(Quat, x) == 0, "GLM must keep a quaternion as x, y, z, w");
        const auto a = std::bit_cast<Four>(p);
        const auto b = std::bit_cast<Four>(q);
        Four r = a[3] * b + Four{a[0], a[1], a[2], -a[0]} * Four{b[3], b[3], b[3], b[0]} +
                 Four{a[1], a[2], a[0], -a[1]} * Four{b[2], b[0], b[1], b[1]} -
                 Four{a[2], a[0], a[1], a[2]} * Four{b[1], b[2], b[0], b[2]};
        Four dot = r * r;
        dot += Four{dot[3], dot[2], dot[1], dot[0]};
        dot += Four{dot[1], dot[0], dot[3], dot[2]};
        r *= 1.5f - 0.5f * dot;
        std::memcpy(static_cast<void*>(&rotation), &r, sizeof r); // GCC takes a `bit_cast` apart
#else
        const Quat r = p * q;
        rotation = r * (1.5f - 0.5f * glm::dot(r, r));
#endif
    }
};

/// `child` within `parent`, as seen from outside. Scales multiply axis by axis, so nothing is ever sheared.
inline Transform operator*(const Transform& parent, const Transform& child) {
    return {parent.apply(child.position), parent.rotation * child.rotation, parent.scale * child.scale};
}

/// What undoes a transform whose scale is the same on each axis: `inverse(a) * b` is `b` as seen from `a`.
inline Transform inverse(const Transform& transform) {
    const Quat back = glm::conjugate(transform.rotation);
    return {back * -transform.position / transform.scale, back, 1.f / transform.scale};
}

/// Part of the way from one to the other, turning the shorter way. It is meant for steps as small as a tick's.
inline Transform mix(const Transform& from, const Transform& to, float t) {
    const float back = glm::dot(from.rotation, to.rotation) < 0 ? t - 1 : 1 - t;
    return {to.position + (from.position - to.position) * (1 - t),
            glm::normalize(from.rotation * back + to.rotation * t), to.scale + (from.scale - to.scale) * (1 - t)};
}

} // namespace orrery
