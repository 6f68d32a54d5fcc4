#pragma once

#include "feel.hpp"
#include "stage.hpp"

#include <orrery/assets/assets.hpp>

namespace mishungerstanding {

void loadShip(orrery::Assets& assets);

/// With its engines and their trails.
void drawShip(const Stage& stage, const Feel& feel, orrery::Frame& frame);

/// The spot light that aims it, and the last shot.
void drawLaser(const Stage& stage, const Feel& feel, orrery::Frame& frame);

} // namespace mishungerstanding
