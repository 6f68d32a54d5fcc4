#pragma once

#include <orrery/sim/descriptor.hpp>

#include <span>

namespace orrery {

/// The whole `main` of a score server for these games. It serves until SIGTERM or SIGINT, or runs a command such as
/// `backup`, and returns the exit status. Rules are played on several threads at once. See docs/scores.md.
int serveScores(std::span<const RulesDescriptor> games, int argc, const char* const* argv);

} // namespace orrery
