#pragma once

#include <orrery/app/game.hpp>

namespace mishungerstanding {

/// The rules, joined to their view.
orrery::Game game();

} // namespace mishungerstanding
