#pragma once

#include "shared.hpp"

namespace droid_runner {

/// Animates and lights the guards, the pickups and the exit that are within `reach` columns of `centerX`.
void drawThings(const Runner& rules, const orrery::World& world, orrery::Frame& frame, float centerX, float reach,
                float seconds);

} // namespace droid_runner
