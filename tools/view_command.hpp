#pragma once

namespace orrery {

/// `orrery view`. Returns the exit status.
int viewCommand(int argc, const char* const* argv);

} // namespace orrery
