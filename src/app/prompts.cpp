#include "prompts.hpp"

namespace orrery {
namespace {

constexpr Color shade{0.002f, 0.004f, 0.01f, 0.72f};

const char* howToConfirm(Controller controller) {
    switch (controller) {
    case Controller::touch: return "Tap";
    case Controller::gamepad: return "Press A";
    default: return "Press Space";
    }
}

} // namespace

void drawPause(Frame& frame, Controller controller) {
    const Vec2 center = frame.canvasSize() / 2.f;
    frame.panel({{0, 0}, frame.canvasSize()}, shade);
    frame.text("Paused", {.position = center - Vec2{0, 40}, .size = 88, .anchor = {0.5f, 0.5f}});
    frame.text(
        ShortText{howToConfirm(controller), " to go on", controller == Controller::keyboard ? ", or Esc to quit" : ""},
        {.position = center + Vec2{0, 48}, .size = 30, .color = white * 0.7f, .anchor = {0.5f, 0.5f}});
}

void drawNextRunPrompt(Frame& frame, const Font& font, Controller controller, std::string_view what) {
    constexpr float size = 30;
    const ShortText prompt{howToConfirm(controller), " to ", what};
    const Vec2 center{frame.canvasSize().x / 2, frame.canvasSize().y - 52};
    frame.panel(Rect::around(center, {font.width(prompt) * size + 64, 56}), shade, 28);
    frame.text(prompt, {.position = center, .size = size, .anchor = {0.5f, 0.5f}});
}

} // namespace orrery
