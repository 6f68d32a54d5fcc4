#pragma once

namespace orrery::detail {

/// Has the processor start to fetch memory that will soon be read. It changes no result, so GCC drops any call
/// to it that is not inlined.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace orrery::detail
