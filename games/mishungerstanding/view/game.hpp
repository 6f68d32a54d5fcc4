#pragma once

#include <orrery/app/game.hpp>

namespace mishungerstanding {

/// The rules, joined to their view.
orrery::Game game();

/// All that the view draws and plays, but for each level's sky.
orrery::Result<> loadArt(orrery::Assets& assets);

} // namespace mishungerstanding
