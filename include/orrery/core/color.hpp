#pragma once

#include <cstdint>

namespace orrery {

/// Linear light, which may pass 1, and opacity. The default is white.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    /// Brighter or darker, and as opaque.
    constexpr Color operator*(float gain) const { return {r * gain, g * gain, b * gain, a}; }
    constexpr Color operator*(Color other) const { return {r * other.r, g * other.g, b * other.b, a * other.a}; }
    constexpr Color faded(float opacity) const { return {r, g, b, a * opacity}; }
    constexpr bool operator==(const Color&) const = default;
};

inline constexpr Color white{1, 1, 1};
inline constexpr Color black{0, 0, 0};

/// A colour as a paint program or CSS gives it: `rgb(0xff8800)`.
Color rgb(std::uint32_t hex);

constexpr Color mix(Color from, Color to, float t) {
    return {from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t, from.b + (to.b - from.b) * t,
            from.a + (to.a - from.a) * t};
}

float srgbToLinear(float encoded);
float linearToSrgb(float linear);

} // namespace orrery
