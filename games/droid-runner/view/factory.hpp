#pragma once

#include "shared.hpp"

namespace droid_runner {

/// Draws all that does not move with the rules: the lights, the hall, the walkway and the crates. It draws only what
/// can be within `reach` columns of `centerX` on the walkway.
void drawFactory(orrery::Frame& frame, const Level& level, int levelNumber, float centerX, float reach, float seconds);

} // namespace droid_runner
