/// Where the seed of a run comes from.
#pragma once

#include <cstdint>
#include <string_view>

namespace orrery {

/// A random one, short enough to tell a friend.
std::uint64_t freshSeed();

/// The date in Greenwich, such as 20261225, so that all the world has the same.
std::uint64_t seedOfTheDay(std::int64_t secondsSince1970);

/// A number up to `maxSeed` is itself. Any other text is hashed, but for its ASCII letter case and the spaces at its
/// ends.
std::uint64_t seedOfText(std::string_view text);

} // namespace orrery
