/// Messages go to standard error, one line each, made `printable`. Any thread may log.
#pragma once

#include <orrery/core/text.hpp>

#include <string_view>

namespace orrery {

enum class LogLevel { info, warning, error };

void logLine(LogLevel level, std::string_view message);

template <class... Pieces> void logInfo(const Pieces&... pieces) {
    logLine(LogLevel::info, concat(pieces...));
}

template <class... Pieces> void logWarning(const Pieces&... pieces) {
    logLine(LogLevel::warning, concat(pieces...));
}

template <class... Pieces> void logError(const Pieces&... pieces) {
    logLine(LogLevel::error, concat(pieces...));
}

} // namespace orrery
