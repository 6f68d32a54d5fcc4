#pragma once

#include <cstdint>

namespace orrery {

/// A handle to a thing in a `World`. It stays valid in copies of that world. Once the thing is destroyed the handle is
/// stale for good, although its index is used again. The default handle refers to nothing.
struct Entity {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// Whether it ever referred to something. `World::alive` says whether it still does.
    constexpr explicit operator bool() const { return generation != 0; }
    constexpr bool operator==(const Entity&) const = default;
};

} // namespace orrery
