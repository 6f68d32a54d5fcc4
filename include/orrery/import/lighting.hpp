/// Bakes indirect light into a grid of probes, as `orrery pack` does for a .lighting file. docs/indirect-light.md is
/// the guide. It is for the desktop only: a game ships the result, through `encodeIrradianceGrid`.
#pragma once

#include <orrery/assets/assets.hpp>

namespace orrery {

/// What never moves in a level, and its lights. All that it points to must outlast the bake.
struct LightingScene {
    /// It is baked in its rest pose.
    struct Instance {
        const Model* model = nullptr;
        Transform transform{};
        Color tint = white;
    };

    std::vector<Instance> instances{};
    BakedSun sun{};
    std::vector<BakedLamp> lamps{};
    BakedSky sky{};
    const Assets* assets = nullptr; ///< has that sky, and the images that materials name; a model's own need none
};

struct LightingSettings {
    static constexpr std::size_t defaultProbes = 8192;
    static constexpr int maxBounces = 32;
    static constexpr int minSamples = 64;
    static constexpr int maxSamples = 65536;

    float spacing = 0;  ///< the most between two probes; 0 is the least that needs no more than `defaultProbes`
    int bounces = 6;    ///< how often light is reflected on its way to a probe; 0 leaves the sky and emissive surfaces
    int samples = 1024; ///< the most paths for a probe; one whose light is even stops at a quarter of them
    Box bounds{};       ///< what the probes cover; an empty one is all the models
    std::size_t threads = 0; ///< 0 is one for each core
};

/// Traces paths from each probe. The same input gives the same result, for any number of threads. It fails for a
/// setting or a light that is out of range, which it names, and for a scene with no triangles.
Result<IrradianceGrid> bakeLighting(const LightingScene& scene, const LightingSettings& settings = {});

} // namespace orrery
