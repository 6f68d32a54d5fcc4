#include <orrery/core/assert.hpp>

#include <orrery/core/log.hpp>

#include <cstdlib>

namespace orrery::detail {

void assertionFailed(const char* message, const char* file, int line) {
    logError(message, " (", file, ":", line, ")");
    std::abort();
}

} // namespace orrery::detail
