// All that the importers need of an operating system, beyond the standard library.
#pragma once

#include "paths.hpp"

#include <orrery/core/result.hpp>

#include <chrono>
#include <vector>

namespace orrery {

struct ProcessEnd {
    bool timedOut = false; ///< and was stopped
    std::string fault{};   ///< such as "signal 11"; empty where it exited with status 0
};

/// Runs a program with no shell, and waits for it. All that it prints goes to the file `output`.
Result<ProcessEnd> runProcess(const std::vector<std::string>& command, const Path& output, std::chrono::seconds limit);

/// Keeps a decoder that has gone astray from taking all memory, leaving a core file, or outliving its parent for long.
void confineThisProcess(std::chrono::seconds limit);

} // namespace orrery
