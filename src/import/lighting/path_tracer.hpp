#pragma once

#include "light_sampler.hpp"

namespace orrery::lighting {

/// What a probe's paths found, for each texel of its octahedral map.
struct ProbeEstimate {
    /// From the sky and from other surfaces. w is how much of the sky is seen.
    std::array<Vec4, IrradianceProbe::mapTexels> gathered{};

    /// Straight from emissive surfaces and bright parts of the sky. It has little noise, and sharp shadows.
    std::array<Vec3, IrradianceProbe::mapTexels> direct{};

    // Of the luminance of `gathered`, over all directions.
    float mean = 0;
    float varianceOfMean = 0;
};

class PathTracer {
public:
    PathTracer(const RayScene& scene, const LightSampler& lights, const LightingSettings& settings);

    /// Any thread may call it.
    ProbeEstimate gather(Vec3 position, std::uint64_t seed) const;

private:
    struct Path {
        Vec3 direct{0};
        Vec3 gathered{0};
        bool escaped = false; ///< with its first ray
    };

    Path follow(Vec3 origin, Vec3 direction, Random& random) const;
    Vec3 directLightOn(Vec3 position, Vec3 normal, Random& random) const;
    bool reaches(const LightSample& sample, Vec3 position, Random& random) const;

    const RayScene& scene_;
    const LightSampler& lights_;
    LightingSettings settings_;
    std::array<Vec3, IrradianceProbe::mapTexels> normals_{};
};

/// Averages a probe with those around it, as far as their noise explains how they differ.
ProbeEstimate denoise(const IrradianceGrid& grid, std::span<const ProbeEstimate> estimates, std::size_t index,
                      const RayScene& scene);

} // namespace orrery::lighting
