#pragma once

#include <orrery/app/game.hpp>

namespace showroom {

/// The rules, joined to their view.
orrery::Game game();

} // namespace showroom
