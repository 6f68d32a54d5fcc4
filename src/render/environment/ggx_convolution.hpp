#pragma once

#include "cube_light.hpp"

#include <span>

namespace orrery {

/// The sky as a surface with this GGX alpha reflects it. `sources` hold the sky at sides that double from the smallest.
/// The result has the side of the smallest, doubled `doublings` times, and needs that many sources, and at least one.
RadianceCube convolvedWithGgx(std::span<const EmitterCube> sources, std::size_t doublings, float alpha);

} // namespace orrery
