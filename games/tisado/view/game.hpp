#pragma once

#include <orrery/app/game.hpp>

namespace tisado {

/// The rules, joined to their view.
orrery::Game game();

} // namespace tisado
