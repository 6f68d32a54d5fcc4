/// Trigonometry, exponentials and rotations that give the same bits on every machine, which libm's do not.
///
/// Each function works in doubles with + - * / and sqrt alone, and rounds once. The result is within 0.501 units in
/// the last place of the true value; for `sin`, `cos` and `tan` that holds up to a million radians, and beyond it the
/// angle is off by 4e-17 of itself. Arguments outside a function's domain give NaN, as libm's do.
#pragma once

#include <orrery/core/math.hpp>

#include <bit>
#include <cmath>
#include <cstdint>

namespace orrery::exact {

namespace detail {

/// Adding this to a double below 2^51 rounds it to a whole number, which then stands in the sum's low bits.
inline constexpr double roundingShift = 0x1.8p52;

struct SinCos {
    double sin;
    double cos;
};

/// Cody and Waite's reduction to a quarter turn, then Taylor series. Inline, so that a constant angle costs nothing.
inline SinCos sinCos(double angle) {
    if (std::abs(angle) > 0x1p20) angle = std::fmod(angle, 2 * std::numbers::pi);

    constexpr double quarterTurnHigh = 0x1.921fb544p0; // 33 bits, so its product with `quarters` is exact
    constexpr double quarterTurnLow = 0x1.0b4611a626331p-34;
    const double shifted = angle * (2 / std::numbers::pi) + roundingShift;
    const double quarters = shifted - roundingShift;
    const double x = (angle - quarters * quarterTurnHigh) - quarters * quarterTurnLow;

    const double z = x * x;
    const double s =
        x * (1 + z * (-1. / 6 + z * (1. / 120 + z * (-1. / 5040 + z * (1. / 362880 + z * (-1. / 39916800))))));
    const double c =
        1 +
        z * (-1. / 2 + z * (1. / 24 + z * (-1. / 720 + z * (1. / 40320 + z * (-1. / 3628800 + z * (1. / 479001600))))));

    switch (std::bit_cast<std::uint64_t>(shifted) & 3) {
    case 0: return {s, c};
    case 1: return {c, -s};
    case 2: return {-s, -c};
    default: return {-c, s};
    }
}

} // namespace detail

inline float sin(float radians) {
    return static_cast<float>(detail::sinCos(radians).sin);
}

inline float cos(float radians) {
    return static_cast<float>(detail::sinCos(radians).cos);
}

float tan(float radians);
float asin(float x);
float acos(float x);
float atan(float x);
float atan2(float y, float x);
float exp(float x);
float log(float x);
float pow(float base, float exponent);

/// The same angle, from -pi to pi.
inline float wrapped(float radians) {
    return radians - 2 * pi * std::floor(radians / (2 * pi) + 0.5f);
}

/// Moves by `most` at most, and then stops exactly on the goal.
inline float moveTowards(float value, float goal, float most) {
    return std::abs(goal - value) <= most ? goal : value + std::copysign(most, goal - value);
}

/// Leaves 1/e of the gap to the goal after 1 / `perSecond` seconds, whatever the size of the steps.
template <class Value> Value easeTowards(Value value, Value goal, float perSecond, float seconds) {
    using glm::mix;
    return mix(goal, value, exp(-perSecond * seconds));
}

/// The point at `radians` on the unit circle: (cos, sin).
inline Vec2 onCircle(float radians) {
    const detail::SinCos angle = detail::sinCos(radians);
    return {static_cast<float>(angle.cos), static_cast<float>(angle.sin)};
}

/// A turn about `axis`, which has length 1. It is anticlockwise when the axis points at you.
inline Quat angleAxis(float radians, Vec3 axis) {
    const Vec2 half = onCircle(radians / 2);
    return {half.x, axis * half.y};
}

/// Radians about y (yaw), then about the turned x (pitch), then about the turned z (roll).
struct EulerAngles {
    float yaw = 0;
    float pitch = 0;
    float roll = 0;
};

Quat fromEulerAngles(EulerAngles angles);

/// Looking straight up or down, yaw and roll are one turn: it is all given as yaw.
EulerAngles eulerAngles(Quat rotation);

/// The rotation that points `forward` along `direction`, with its top as near to `top` as it can be.
Quat lookAlong(Vec3 direction, Vec3 top = up);

/// Turns from `from` to `to` the shorter way, at an even rate as `t` goes from 0 to 1.
Quat slerp(Quat from, Quat to, float t);

} // namespace orrery::exact
