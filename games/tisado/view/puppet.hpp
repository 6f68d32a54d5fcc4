#pragma once

#include "feel.hpp"

namespace tisado {

/// The player's robot, with its jets, its shield, and what flies off it.
void drawRobot(const Ride& ride, const Stage& stage, const Feel& feel, bool softFlashes, orrery::Frame& frame);

void drawGhostRobot(const Robot& ghost, const Stage& stage, const Feel& feel, orrery::Frame& frame);

} // namespace tisado
