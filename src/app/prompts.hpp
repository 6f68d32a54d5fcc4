// What the app itself draws over a game.
#pragma once

#include <orrery/assets/font.hpp>
#include <orrery/core/device_event.hpp>
#include <orrery/render/frame.hpp>

namespace orrery {

void drawPause(Frame& frame, Controller controller);

/// `what` completes "Press Space to ...".
void drawNextRunPrompt(Frame& frame, const Font& font, Controller controller, std::string_view what);

} // namespace orrery
