#pragma once

#include "../gl/gl.hpp"
#include "sky_irradiance.hpp"

namespace orrery {

/// A sky as a cube map whose levels are prefiltered as ggx_levels.hpp says, and its irradiance. It is made on the CPU,
/// so it keeps its range where the GPU cannot draw into floats.
struct GpuSky {
    GlObject cube;
    Vec3 gain{1}; ///< a texel times this is its radiance
    int side = 1;
    SkyIrradiance irradiance{};

    static GpuSky of(const Gl& gl, const Sky& sky);
};

/// With no storage yet, and no levels after `lastLevel`. It is left bound.
GlObject makeCubeMap(const Gl& gl, int lastLevel);

} // namespace orrery
