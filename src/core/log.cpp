#include <orrery/core/log.hpp>

#include <array>
#include <cstdio>

#ifdef __ANDROID__
#include <android/log.h>
#endif

namespace orrery {

void logLine(LogLevel level, std::string_view message) {
    constexpr std::array prefixes{"", "warning: ", "error: "};
    // One write, so that lines from two threads do not mix.
    const std::string line = concat(prefixes[static_cast<std::size_t>(level)], printable(message), '\n');
#ifdef __ANDROID__ // which throws standard error away
    __android_log_write(ANDROID_LOG_INFO, "Orrery", line.c_str());
#else
    std::fputs(line.c_str(), stderr);
#endif
}

} // namespace orrery
