#include <orrery/ui/hint.hpp>

namespace orrery {

void drawHint(Canvas& canvas, const Ui& ui, std::string_view text, const HintStyle& style) {
    if (text.empty() || style.opacity <= 0) return;
    constexpr float size = 30;
    const Rect plate =
        anchored(canvas.safeArea().grown({-150, -24}), style.anchor, {(ui.font().width(text) + 2) * size, 2 * size});
    canvas.panel(plate, ui.theme.panel.faded(0.85f * style.opacity), size);
    canvas.text(text, {.position = plate.center(),
                       .size = size,
                       .color = ui.theme.text.faded(style.opacity),
                       .anchor = anchors::center,
                       .font = ui.theme.font,
                       .fitWidth = plate.size().x - size});
}

} // namespace orrery
