// The sky sphere of each level, its planet, the stars, and the light.
#pragma once

#include "feel.hpp"

namespace tisado {

void loadSpace(orrery::Assets& assets);

/// A material that reflects that level's sky.
orrery::Id chromeOf(int level);

void drawSpace(const Stage& stage, const Feel& feel, const orrery::Camera& camera, orrery::Frame& frame);

} // namespace tisado
