#pragma once

#include <orrery/core/color.hpp>

#include <array>
#include <cstdint>

namespace mishungerstanding {

inline constexpr orrery::Color laserColor{0.12f, 1, 0.42f};
inline constexpr orrery::Color dangerColor{1, 0.1f, 0.07f};
inline constexpr orrery::Color holeColor{1, 0.42f, 0.1f};
inline constexpr orrery::Color engineColor{0.1f, 0.5f, 1};

/// None is green, which is the laser's.
inline constexpr std::array<std::uint32_t, 6> sunColors{0x58a8ff, 0xffc85c, 0xff5c8c, 0x70e4ff, 0xff7840, 0xb088ff};

/// The two clouds of each level's nebula.
inline constexpr std::array<std::array<std::uint32_t, 2>, 4> cloudColors{
    {{0x6a34b0, 0x1874b0}, {0x12808c, 0x3048b8}, {0xa82c68, 0x4838a8}, {0xa04434, 0x68288c}}};

} // namespace mishungerstanding
