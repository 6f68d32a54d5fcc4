#pragma once

namespace orrery {

/// `orrery new`. The first argument is the command's name.
int newCommand(int argc, const char* const* argv);

} // namespace orrery
