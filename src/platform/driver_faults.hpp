#pragma once

#include <cstdlib>

namespace orrery {

/// Call before a GL driver is loaded.
///
/// GALLIUM_NOOP=1 has Mesa drop all drawing, which is how CPU cost is measured. In Mesa 22.3 that mode crashes in
/// glBufferSubData unless its worker thread is off.
inline void avoidDriverFaults() {
#ifdef __linux__
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the driver has started no thread yet
    if (std::getenv("GALLIUM_NOOP") != nullptr) setenv("GALLIUM_THREAD", "0", 0);
#endif
}

} // namespace orrery
