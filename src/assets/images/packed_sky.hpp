// A .sky file is an equirectangular panorama whose error is bounded at every brightness, so a sun keeps its energy and
// has no ringing, which JPEG would give it. docs/skies.md specifies the bytes.
//
// Each channel is rounded on a logarithmic scale. Green, red less green, and blue less green are then three planes, of
// which only the errors of a prediction are stored, deflated.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace orrery::packed_sky {

inline constexpr std::string_view tag = "ORRERYSK";
inline constexpr std::uint64_t version = 1;
inline constexpr int maxSide = 4096;

/// Code n stands for the light `toe * (2^(n / stepsPerStop) - 1)`. A step is about one of 255 on a screen.
inline constexpr int stepsPerStop = 64;
inline constexpr int maxCode = 40 * stepsPerStop;

/// The median edge detector: Weinberger, Seroussi and Sapiro, "The LOCO-I Lossless Image Compression Algorithm", 2000.
/// `value` points into a plane, at column `x` of row `y`.
inline int predict(const std::int16_t* value, int x, int y, int width) {
    if (y == 0) return x > 0 ? value[-1] : 0;
    const int above = value[-width];
    if (x == 0) return above;
    const int before = value[-1];
    return std::clamp(before + above - value[-width - 1], std::min(before, above), std::max(before, above));
}

} // namespace orrery::packed_sky
