#include <orrery/core/log.hpp>

#include <array>
#include <cstdio>

namespace orrery {

void logLine(LogLevel level, std::string_view message) {
    constexpr std::array prefixes{"", "warning: ", "error: "};
    // One write, so that lines from two threads do not mix.
    const std::string line = concat(prefixes[static_cast<std::size_t>(level)], printable(message), '\n');
    std::fputs(line.c_str(), stderr);
}

} // namespace orrery
