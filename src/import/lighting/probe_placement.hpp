#pragma once

#include "ray_scene.hpp"

namespace orrery::lighting {

/// A grid that covers the bounds, with probes that are not yet valid. `spacing` is that of `LightingSettings`.
Result<IrradianceGrid> layOutGrid(const Box& bounds, float spacing);

/// Moves one probe out of walls and away from them, and decides whether it is valid. If so, it draws its depth map.
void placeProbe(IrradianceGrid& grid, std::size_t index, const RayScene& scene);

} // namespace orrery::lighting
