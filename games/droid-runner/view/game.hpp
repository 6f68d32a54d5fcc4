#pragma once

#include <orrery/app/game.hpp>

namespace droid_runner {

/// The rules, joined to their view.
orrery::Game game();

} // namespace droid_runner
