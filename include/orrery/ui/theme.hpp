#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>

namespace orrery {

/// How a game's screens look. Lengths are in canvas units.
struct Theme {
    Color accent = rgb(0x5cc8ff);   ///< what has the focus, and what is on
    Color onAccent = rgb(0x06121c); ///< text on the accent
    Color text = rgb(0xf4f7fb);
    Color quiet = rgb(0x9aabc0);   ///< headings and hints
    Color warning = rgb(0xffc640); ///< also a best score
    Color danger = rgb(0xff6a5c);
    Color panel = rgb(0x0d1524).faded(0.95f);
    Color control = rgb(0x22304a);
    Color shade = rgb(0x03060d).faded(0.6f); ///< over the game, behind a screen

    Id font = "default";
    float textSize = 28;
    float cornerRadius = 14;
    float rowHeight = 60; ///< of a control; on a phone, screens are enlarged until it is a fingertip
    float gap = 10;
};

} // namespace orrery
