#include <orrery/ui/detail/touch_controls.hpp>

#include <algorithm>
#include <utility>

namespace orrery::detail {
namespace {

Vec2 middleOf(const TouchControl& control, const Canvas& canvas) {
    return canvas.safeArea().at(control.anchor) + control.offset;
}

} // namespace

TouchControls::TouchControls(std::vector<TouchControl> controls)
    : controls_(std::move(controls)), states_(controls_.size()) {}

float TouchControls::radiusOf(const TouchControl& control, const Canvas& canvas) const {
    return std::max(control.radius, fingertipPixels_ * canvas.unitsPerPixel() / 2);
}

bool TouchControls::offer(std::size_t control, const DeviceEvent& event, const Canvas& canvas) {
    constexpr float slipOfATap = 14;
    State& state = states_[control];
    const bool drags = controls_[control].kind == TouchControl::Kind::drag;
    const float radius = radiusOf(controls_[control], canvas);
    const Vec2 at = event.position * canvas.unitsPerPixel();
    if (event.kind == DeviceEvent::Kind::keyDown && !state.finger && (drags_ || !drags)) {
        const Vec2 middle = drags ? at : middleOf(controls_[control], canvas);
        if (glm::distance(at, middle) < 1.25f * radius)
            state = {.finger = event.source, .middle = middle}; // thumbs miss
    }
    if (state.finger != event.source) return false;

    const Vec2 reach = (at - state.middle) / std::max(glm::distance(at, state.middle), radius);
    state.stick = {reach.x, -reach.y};
    state.moved = state.moved || glm::distance(at, state.middle) > slipOfATap;
    if (drags) state.middle = at - reach * radius; // it is pulled along, so that turning back answers at once
    if (event.kind == DeviceEvent::Kind::keyUp) tapped_ = !std::exchange(state, {}).moved && drags;
    return true;
}

std::optional<std::size_t> TouchControls::handle(const DeviceEvent& event, const Canvas& canvas) {
    tapped_ = false;
    if (event.key != Key::touch) return std::nullopt;
    for (const bool drags : {false, true}) {
        for (std::size_t i = 0; i < controls_.size(); ++i) {
            if ((controls_[i].kind == TouchControl::Kind::drag) == drags && offer(i, event, canvas)) return i;
        }
    }
    return std::nullopt;
}

void TouchControls::releaseAll() {
    std::fill(states_.begin(), states_.end(), State{});
}

void TouchControls::draw(Canvas& canvas, const Theme& theme) const {
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        const TouchControl& control = controls_[i];
        const bool drags = control.kind == TouchControl::Kind::drag;
        if (!control.drawn || (drags && !states_[i].moved)) continue;
        const Vec2 middle = drags ? states_[i].middle : middleOf(control, canvas);
        const float radius = radiusOf(control, canvas);
        const Rect disc = Rect::around(middle, Vec2{2 * radius});
        const Color color = held(i) ? theme.accent : theme.text;
        canvas.panel(disc, theme.panel.faded(0.45f), radius);
        canvas.border(disc, color.faded(0.6f), radius, 3);
        if (control.kind != TouchControl::Kind::button) {
            const Vec2 knob = middle + stick(i) * Vec2{0.6f, -0.6f} * radius;
            canvas.panel(Rect::around(knob, Vec2{0.8f * radius}), color.faded(0.7f), radius);
        }
        canvas.text(control.label, {.position = middle,
                                    .size = theme.textSize,
                                    .color = color,
                                    .anchor = {0.5f, 0.5f},
                                    .font = theme.font,
                                    .fitWidth = 1.6f * radius});
    }
}

} // namespace orrery::detail
