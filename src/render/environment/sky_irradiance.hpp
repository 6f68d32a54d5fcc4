#pragma once

#include "cube_light.hpp"

#include <array>

namespace orrery {

/// What a white, matte surface shows under a sky, as a function of its normal n:
///
///     mean + slopes * n + (n . curvatures[channel] * n) + the sum of lamp.color * (|n . lamp.direction| - 1/2)
///
/// Each term after the first has a mean of 0 over all normals, so a cheap shader can leave it out.
struct SkyIrradiance {
    struct Lamp {
        Vec3 direction{0};
        Vec3 color{0};
    };

    Vec3 mean{0};
    Mat3 slopes{0};
    std::array<Mat3, 3> curvatures{Mat3{0}, Mat3{0}, Mat3{0}};
    std::array<Lamp, 4> lamps{}; ///< the first is the brightest

    static SkyIrradiance of(const EmitterCube& sky);
};

} // namespace orrery
