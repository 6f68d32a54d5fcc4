/// The light that reaches a surface by way of others, or from the sky. docs/indirect-light.md is the guide.
#pragma once

#include <orrery/core/id.hpp>
#include <orrery/core/math.hpp>

namespace orrery {

class Assets;
class Frame;

/// Screen-space ambient occlusion (SSAO). It dims indirect light in creases and under things, and no direct light.
struct AmbientOcclusion {
    float radius = 1;   ///< in the world's units: what is farther from a surface does not shade it
    float strength = 1; ///< the visibility is raised to this power; 1 is physical, and 0 is none
};

/// A grid of probes that replaces the ambient light and the sky's, for all that is drawn within it.
struct BakedLight {
    Id grid{};            ///< one of `Assets::irradianceGrids`
    float brightness = 1; ///< multiplies its light
    Vec3 position{0};     ///< where the level's origin is drawn
};

/// Calls `frame.bakedLight`, and gives the frame the sky, the sun and the lamps that the grid was baked with. They all
/// cast shadows. `shadowDistance` is the sun's, and beyond it they are coarse.
void lightAsBaked(Frame& frame, const Assets& assets, const BakedLight& light, float shadowDistance = 40);

} // namespace orrery
