// How a renderer uses levels of detail (LOD).
//
// A level is chosen by its error in screen space. Under a pixel, a switch cannot be seen. Where more is allowed, two
// levels are dissolved by a screen door: each draws its share of the pixels, so neither blending nor sorting is needed.
#pragma once

#include <orrery/assets/mesh_lods.hpp>
#include <orrery/render/render_options.hpp>

#include <algorithm>

namespace orrery {

struct LodPolicy {
    /// For levels that are generated while a game loads, and only for coarse pictures.
    static constexpr LodSettings quickly{.minTriangles = 48, .finestError = 1.f / 256};

    /// A level's error is the most that any point strays, either way, so the detail that it loses is this much wider.
    static constexpr float grainPerError = 2.6f;

    float errorPixels = 0; ///< 0 always draws the full mesh
    bool fades = false;
    float smallestRadius = 0;                ///< of a piece that is drawn at all, as a multiple of the error
    detail::LodGenerator generate = nullptr; ///< for meshes that come with no levels

    static LodPolicy of(const RenderOptions& options) {
        const float grain = std::max(options.grainPixels, 0.f);
        const float pixels = std::max(options.lodPixels, grain / grainPerError);
        return {pixels, pixels >= 1, grain > 0 ? grain / 4 / pixels : 0, options.lodGenerator};
    }
};

/// In how many of every 16 pixels a level is drawn, while its error is still above what is allowed: from 0 to 15.
inline float lodFadeSteps(float error, float allowed) {
    constexpr float band = 0.15f; // of the distance at which the level takes over; both are drawn for so long
    return std::clamp(std::floor(16 * (allowed / error - (1 - band)) / band), 0.f, 15.f);
}

/// An instance has no room for a fade, so it goes in the opacity of its tint, which is from 0 to 1. `steps` is positive
/// for the level that draws in those pixels, and negative for the one that draws in the others.
inline float withLodFade(float opacity, float steps) {
    return opacity + 2 * steps;
}

} // namespace orrery
