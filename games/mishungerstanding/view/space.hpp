// The sky, the suns, the asteroids and the hole.
#pragma once

#include "stage.hpp"

#include <orrery/assets/assets.hpp>

namespace mishungerstanding {

/// The cosines of a sun's angle from the middle of the view, at which its flare begins and is full.
struct FlareRange {
    float min = 0.8f;
    float max = 0.97f;
};

void loadSpace(orrery::Assets& assets);

/// Paints the level's sky, unless that has been done.
void loadSky(int level, orrery::Assets& assets);

void drawBackdrop(const Stage& stage, orrery::Frame& frame);
void drawSuns(const Stage& stage, FlareRange flares, orrery::Frame& frame);
void drawHole(const Stage& stage, orrery::Frame& frame);

} // namespace mishungerstanding
