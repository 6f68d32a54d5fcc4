#include <orrery/ui/touch_controls.hpp>

#include <algorithm>

namespace orrery {
namespace {

Vec2 middleOf(const TouchControl& control, const Canvas& canvas) {
    return canvas.safeArea().at(control.anchor) + control.offset;
}

} // namespace

TouchControls::TouchControls(std::vector<TouchControl> controls)
    : controls_(std::move(controls)), states_(controls_.size()) {}

std::optional<std::size_t> TouchControls::handle(const DeviceEvent& event, const Canvas& canvas) {
    if (event.key != Key::touch) return std::nullopt;
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        State& state = states_[i];
        const Vec2 reach =
            (event.position * canvas.unitsPerPixel() - middleOf(controls_[i], canvas)) / controls_[i].radius;
        const bool lands =
            event.kind == DeviceEvent::Kind::keyDown && !state.finger && glm::length(reach) < 1.25f; // thumbs miss
        if (!lands && state.finger != event.source) continue;
        state = {event.source, Vec2{reach.x, -reach.y} / std::max(glm::length(reach), 1.f)};
        if (event.kind == DeviceEvent::Kind::keyUp) state = {};
        return i;
    }
    return std::nullopt;
}

void TouchControls::releaseAll() {
    std::fill(states_.begin(), states_.end(), State{});
}

void TouchControls::draw(Canvas& canvas, const Theme& theme) const {
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        const TouchControl& control = controls_[i];
        const Vec2 middle = middleOf(control, canvas);
        const Rect disc = Rect::around(middle, Vec2{2 * control.radius});
        const Color color = held(i) ? theme.accent : theme.text;
        canvas.panel(disc, theme.panel.faded(0.45f), control.radius);
        canvas.border(disc, color.faded(0.6f), control.radius, 3);
        if (control.kind == TouchControl::Kind::stick) {
            const Vec2 knob = middle + stick(i) * Vec2{0.6f, -0.6f} * control.radius;
            canvas.panel(Rect::around(knob, Vec2{0.8f * control.radius}), color.faded(0.7f), control.radius);
        }
        canvas.text(control.label, {.position = middle,
                                    .size = theme.textSize,
                                    .color = color,
                                    .anchor = {0.5f, 0.5f},
                                    .font = theme.font,
                                    .fitWidth = 1.6f * control.radius});
    }
}

} // namespace orrery
