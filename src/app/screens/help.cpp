#include "menus.hpp"

namespace orrery {
namespace {

constexpr float textSize = 26;
constexpr float headingWidth = 170;

/// A heading on the left and wrapped text on the right. Where it is not `drawn`, it only takes the room.
void addParagraph(Ui& ui, bool drawn, Column& column, std::string_view heading, std::string_view text, Color color) {
    const float width = column.rest.size().x - headingWidth - 20;
    const Rect area = column.take(ui.font().measure(text, width / textSize).y * textSize + 8);
    if (!drawn) return;
    ui.label({area.min, {area.min.x + headingWidth, area.max.y}}, heading, anchors::topLeft, color, textSize);
    ui.canvas().text(text, {.position = area.min + Vec2{headingWidth + 20, 0},
                            .size = textSize,
                            .color = ui.theme.text,
                            .font = ui.theme.font,
                            .wrapWidth = width});
}

/// Returns the height.
float addPage(Ui& ui, bool drawn, Rect area, App& app) {
    Column column{area.grown({0, -6}), 18};
    const Controller controller = ui.controller();
    const InputMap& inputs = app.game().rules.inputs;
    const std::vector<Setting>& controls = app.settings().controls;
    const auto& touch = app.game().presentation.touchControls;
    const auto drags = [](const TouchControl& control) { return control.kind == TouchControl::Kind::drag; };
    const char* steering = touch && std::any_of(touch->begin(), touch->end(), drags) ? "Drag anywhere" : "The stick";
    for (std::size_t i = 0; i < controls.size(); ++i) {
        const bool isAxis = i >= inputs.buttons.size();
        ShortText keys = describeKeys(*std::get_if<std::vector<Key>>(&controls[i].value), controller);
        if (keys.view().empty() && controller == Controller::touch)
            keys = ShortText{isAxis ? steering : "Its button", " on the screen"};
        if (isAxis && controller == Controller::gamepad &&
            inputs.axes[(i - inputs.buttons.size()) / 2].analog != Analog::none)
            keys = ShortText{keys.view(), keys.view().empty() ? "The stick" : ", or the stick"};
        if (isAxis && controller == Controller::keyboard &&
            inputs.axes[(i - inputs.buttons.size()) / 2].mouse != MouseAxis::none)
            keys = ShortText{"The mouse", keys.view().empty() ? "" : ", or ", keys.view()};
        addParagraph(ui, drawn, column, controls[i].label, keys, ui.theme.accent);
    }
    constexpr std::array pauses{"Esc", "The button at the top right", "Start"};
    addParagraph(ui, drawn, column, "Pause", pauses[static_cast<std::size_t>(controller)], ui.theme.accent);

    const std::vector<Presentation::Tip>& tips = app.game().presentation.tips;
    if (const Rect rule = column.take(2); drawn && !tips.empty())
        ui.canvas().panel(rule.moved({0, -5}), ui.theme.text.faded(0.1f));
    for (const Presentation::Tip& tip : tips)
        addParagraph(ui, drawn, column, tip.heading, tip.text, tip.color.value_or(ui.theme.accent));
    return column.rest.min.y - column.gap - area.min.y;
}

} // namespace

void HelpScreen::build(Ui& ui) {
    constexpr float width = 920;
    const float height = addPage(ui, false, {{0, 0}, {width - 56 - 16, 0}}, app);
    Column column{ui.dialog("How to play", {width, height + 142 + ui.theme.rowHeight}), 20};
    Column page = column;
    page.takeLast(ui.theme.rowHeight);
    ui.scrolled(page.rest, height, [&](Rect content) {
        addPage(ui, true, {content.min, {content.min.x + width - 56 - 16, content.max.y}}, app);
    });
    backButton(ui, column);
}

} // namespace orrery
