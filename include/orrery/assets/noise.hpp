#pragma once

#include <orrery/core/math.hpp>

#include <cstdint>

namespace orrery {

/// Smooth, from 0 to 1, and about 0.5 on average. Its features are a unit across, and each further octave adds ones of
/// half the size. It has the same bits on every machine, for coordinates within a million.
float noise(Vec3 point, int octaves = 1, std::uint64_t seed = 0);

} // namespace orrery
