#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace orrery {

/// Call before a GL driver is loaded.
///
/// GALLIUM_NOOP=1 has Mesa drop all drawing, which is how CPU cost is measured. In Mesa 22.3 that mode crashes in
/// glBufferSubData unless its worker thread is off.
///
/// Mesa's software rasteriser allocates and frees megabytes in each frame. If malloc gives them back to the system,
/// page faults take a fifth of the time.
inline void avoidDriverFaults() {
#ifdef __linux__
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the driver has started no thread yet
    if (std::getenv("GALLIUM_NOOP") != nullptr) setenv("GALLIUM_THREAD", "0", 0);
#endif
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20);  // NOLINT(concurrency-mt-unsafe)
    mallopt(M_TRIM_THRESHOLD, 32 << 20); // NOLINT(concurrency-mt-unsafe)
#endif
}

} // namespace orrery
