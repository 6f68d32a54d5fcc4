#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>

#include <array>

namespace tisado {

/// A level's look. No pipe is red, yellow or deep blue: those mean danger, immortality and boost.
struct Palette {
    const char* name;
    std::uint32_t pipe;
    std::array<std::uint32_t, 2> clouds;
    std::uint32_t planet;
};

inline constexpr std::array<Palette, 10> palettes{{
    {"Lagoon", 0x20e0d0, {0x1858b8, 0x7838c0}, 0x80d0ff},
    {"Orchid", 0xc070ff, {0xb02c90, 0x3830a8}, 0xffb890},
    {"Fern", 0x60f070, {0x108870, 0x486c20}, 0xe0f0a0},
    {"Ember", 0x70e8ff, {0xc05820, 0x701c50}, 0xffd8a8},
    {"Glacier", 0xe0f0ff, {0x2890c8, 0x203c80}, 0xd0e8ff},
    {"Dusk", 0xff80d8, {0x5838b8, 0xb86838}, 0xd0a8ff},
    {"Kelp", 0x30f0a8, {0x0c6088, 0x209858}, 0xffe0a0},
    {"Amethyst", 0xa088ff, {0x7828c8, 0x1c78a0}, 0xffa8e0},
    {"Honey", 0x40e0e8, {0xa07820, 0x883028}, 0xa8e8e0},
    {"Aurora", 0xffffff, {0x18a880, 0xa030a0}, 0xb8c0ff},
}};

inline std::size_t paletteIndex(int level) {
    return static_cast<std::size_t>(level - 1) % palettes.size();
}

inline const Palette& paletteOf(int level) {
    return palettes[paletteIndex(level)];
}

inline const orrery::Color coinColor = orrery::rgb(0xffc838);
inline const orrery::Color dangerColor = orrery::rgb(0xff3848);
inline const orrery::Color lifeColor = orrery::rgb(0x50ff90);
inline const orrery::Color immortalColor = orrery::rgb(0xffe030);
inline const orrery::Color boostColor = orrery::rgb(0x3078ff);

} // namespace tisado
