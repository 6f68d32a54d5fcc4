#pragma once

#include "feel.hpp"

namespace tisado {

/// The panic button. The HUD draws it, for every kind of device.
inline const orrery::TouchControl panicButton{.input = static_cast<std::size_t>(Button::panic),
                                              .anchor = orrery::anchors::bottomLeft,
                                              .offset = {86, -86},
                                              .radius = 60,
                                              .drawn = false};

/// `robot` is where that is on the canvas.
void drawHud(const Ride& ride, const Feel& feel, orrery::Vec2 robot, const orrery::Services& services,
             orrery::Canvas& canvas);

orrery::Presentation presentation();

} // namespace tisado
