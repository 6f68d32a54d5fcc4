#include <orrery/ui/ui.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr float padding = 22;

} // namespace

void Ui::label(Rect area, std::string_view text, Vec2 anchor, std::optional<Color> color, float size) {
    canvas_.text(text, {.position = area.at(anchor),
                        .size = size > 0 ? size : theme.textSize,
                        .color = color.value_or(theme.text),
                        .anchor = anchor,
                        .font = theme.font,
                        .fitWidth = area.size().x});
}

Rect Ui::dialog(std::string_view title, Vec2 size) {
    canvas_.panel({{0, 0}, canvas_.canvasSize()}, theme.shade.faded(stack_.size() > 1 ? 1 : arrival()));
    dialog_ = anchored(canvas_.safeArea().grown(compact() ? -6 : -16), anchors::center, size)
                  .moved({0, 14 * (1 - arrival())});
    canvas_.panel(dialog_, theme.panel, 2 * theme.cornerRadius);
    canvas_.border(dialog_, theme.text.faded(0.08f), 2 * theme.cornerRadius, 1.5f);
    Column column{dialog_.grown(compact() ? -14 : -28), compact() ? theme.gap : 14};
    if (title.empty()) return column.rest;
    const Rect heading = compact() ? column.take(theme.rowHeight).grown({-150, 0}) : column.take(52);
    label(heading, title, anchors::center, theme.text, theme.textSize * (compact() ? 1.3f : 1.6f));
    return column.rest;
}

void Ui::plate(Rect area, const Control& control) {
    const float lit = (control.focused ? 0.02f : 0) + (control.held ? 0.05f : 0);
    canvas_.panel(area, mix(theme.control, theme.accent, lit), theme.cornerRadius);
    if (control.focused) canvas_.border(area, theme.accent, theme.cornerRadius, 3);
}

/// Draws a plate with its label, and returns the room on the right.
Rect Ui::labelled(Rect area, std::string_view text, const Control& control) {
    plate(area, control);
    Row row{area.grown({-padding, 0}), padding};
    if (!text.empty()) label(row.take(row.rest.size().x * 0.42f), text);
    return row.rest;
}

bool Ui::button(Rect area, std::string_view label, bool enabled) {
    const Control state = enabled ? control(area) : Control{};
    const Color fill = state.focused ? theme.accent : theme.control;
    const Color ink = state.focused ? theme.onAccent : theme.text;
    canvas_.panel(area.grown(state.held ? -3.f : 0), fill.faded(enabled ? 1 : 0.4f), theme.cornerRadius);
    this->label(area.grown({-14, 0}), label, anchors::center, ink.faded(enabled ? 1 : 0.35f));
    return state.used;
}

bool Ui::toggle(Rect area, std::string_view label, bool& on) {
    const Control state = control(area, true);
    const bool changed = state.used || state.sideways == (on ? -1 : 1);
    if (changed) {
        on = !on;
        feedback_ = Feedback::used;
    }
    Row row{labelled(area, label, state), 14};
    const Rect track = anchored(row.takeLast(64), anchors::center, {64, 34});
    canvas_.panel(track, on ? theme.accent : theme.text.faded(0.16f), 17);
    canvas_.panel(anchored(track.grown(-4), on ? anchors::right : anchors::left, {26, 26}),
                  on ? theme.onAccent : theme.quiet, 13);
    this->label(row.rest, on ? "On" : "Off", anchors::right, theme.quiet, theme.textSize * 0.85f);
    return changed;
}

bool Ui::slider(Rect area, std::string_view label, float& value, float min, float max, float step,
                std::string_view shown) {
    const Control state = control(area, true);
    Row row{labelled(area, label, state), padding};
    this->label(row.takeLast(68), shown, anchors::right, theme.quiet, theme.textSize * 0.85f);
    const Rect track = anchored(row.rest, anchors::center, {row.rest.size().x, 10});

    // A finger that sets off up or down is scrolling, so it takes a tap or a move sideways.
    const bool onTrack =
        state.held && pointer_.start.x > track.min.x - padding && pointer_.start.x < track.max.x + padding;
    if (onTrack && (controller_ != Controller::touch || std::abs(pointer_.position.x - pointer_.start.x) > 10))
        pointer_.sliding = true;
    const float before = value;
    float wanted = value + static_cast<float>(state.sideways) * step;
    const bool pointed = onTrack && (pointer_.sliding || state.used);
    if (pointed) wanted = glm::mix(min, max, (pointer_.position.x - track.min.x) / track.size().x);
    if (pointed || state.sideways != 0) value = std::clamp(min + std::round((wanted - min) / step) * step, min, max);
    if (value != before) feedback_ = Feedback::moved;

    const float filled = max > min ? (value - min) / (max - min) : 0;
    canvas_.bar(track, filled, theme.accent, theme.text.faded(0.16f));
    canvas_.panel(Rect::around(track.at({filled, 0.5f}), {28, 28}), theme.text, 14);
    return value != before;
}

bool Ui::choice(Rect area, std::string_view label, int& index, int count, std::string_view shown) {
    const Control state = control(area, true);
    Row row{labelled(area, label, state)};
    const Rect less = row.take(36);
    int step = state.sideways;
    if (state.used) step = state.held && std::abs(pointer_.position.x - less.center().x) < 70 ? -1 : 1;
    if (step != 0 && count > 0) {
        index = (index + step + count) % count;
        feedback_ = Feedback::moved;
    }
    const Color arrows = state.focused ? theme.accent : theme.quiet;
    this->label(less.moved({0, -5}), "‹", anchors::left, arrows, theme.textSize * 2);
    this->label(row.takeLast(36).moved({0, -5}), "›", anchors::right, arrows, theme.textSize * 2);
    this->label(row.rest, shown, anchors::center);
    return step != 0;
}

} // namespace orrery
