#pragma once

#include <orrery/render/frame.hpp>
#include <orrery/sim/collider.hpp>

namespace orrery {

/// As a wire frame.
void drawShape(Frame& frame, const Shape& shape, const LineStyle& style = {});

/// Outlines each collider that is on a layer in `mask`: solids in green, and triggers in yellow. What is hidden shows
/// faintly. The setting `ShowColliders` does this for any game.
void drawColliders(Frame& frame, const World& world, std::uint32_t mask = allLayers);

} // namespace orrery
