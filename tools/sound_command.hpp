#pragma once

namespace orrery {

/// `orrery sound`. Returns the exit status.
int soundCommand(int argc, const char* const* argv);

} // namespace orrery
