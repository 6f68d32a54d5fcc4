#pragma once

#include "commands.hpp"

#include <orrery/app/settings.hpp>

namespace orrery {

/// Changes what was chosen and leaves the rest. A setting that cannot be used is a warning. A rule option that cannot
/// is an error, since the run would not be the one that was asked for.
Result<> applyChoice(const RulesInfo& rules, const WorldChoice& choice, Setup& setup, Settings& settings);

} // namespace orrery
