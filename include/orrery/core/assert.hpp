#pragma once

namespace orrery::detail {
[[noreturn]] void assertionFailed(const char* message, const char* file, int line);
} // namespace orrery::detail

/// Stops the program with `message` when the API is misused. It is on in every build. Bad data is not misuse: that
/// returns a `Result`.
#define ORRERY_ASSERT(condition, message)                                                                              \
    (static_cast<bool>(condition) ? static_cast<void>(0)                                                               \
                                  : ::orrery::detail::assertionFailed(message, __FILE__, __LINE__))
