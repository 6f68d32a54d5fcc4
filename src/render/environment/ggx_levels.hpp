// Which roughness each level of a prefiltered map holds. shaders/ggx/level.glsl has the inverse.
//
// The last level has 6 to 11 texels a side, and a roughness of 1. GGX's alpha falls by one ratio from each level to the
// next larger, so that the error of blending two of them is the same everywhere. Above the five that are convolved, a
// lobe is no wider than a texel, and the levels are plain mipmaps. So is the first, whatever its size.
#pragma once

#include <orrery/core/files.hpp>

#include <cmath>

namespace orrery {

EmbeddedFiles ggxShaderFiles();

inline constexpr int convolvedLevels = 5;

/// For a cube map of this side.
inline int lastGgxLevel(int side) {
    int last = 0;
    while (side >> (last + 1) >= 6) ++last;
    return last;
}

/// The square of the roughness, for the level that is this many before the last.
inline float ggxAlphaOf(int beforeLast) {
    constexpr float stopsPerLevel = 1.4f;
    return std::exp2(-stopsPerLevel * static_cast<float>(beforeLast));
}

} // namespace orrery
