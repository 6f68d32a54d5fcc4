#include <orrery/app/detail/bindings.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace orrery::detail {
namespace {

bool contains(const std::vector<Key>& keys, Key key) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

bool points(Key key) {
    return key == Key::mouseLeft || key == Key::touch;
}

Vec2 toGameCoordinates(Vec2 pixel, Vec2 pixels, Rect area) {
    const Vec2 unitsPerPixel = area.size() / pixels;
    return area.center() + (pixel - pixels / 2.f) * Vec2{1, -1} * std::max(unitsPerPixel.x, unitsPerPixel.y);
}

} // namespace

void Bindings::Latch::press() {
    constexpr int longestQueue = 4; // or mashing keys through a stall would play on for seconds
    presses = std::min(presses + 1, longestQueue);
}

bool Bindings::Latch::next(bool held) {
    down = down ? held && presses == 0 : held || presses > 0;
    if (down && presses > 0) --presses;
    return down;
}

Bindings::Bindings(InputMap map) : map_(std::move(map)) {
    held_.reserve(256);
}

void Bindings::handle(const DeviceEvent& event, Int2 pixels) {
    const Control control{event.key, event.source};
    const Vec2 position = toGameCoordinates(event.position, Vec2{pixels}, map_.pointerArea);
    switch (event.kind) {
    case DeviceEvent::Kind::keyDown: press(control, position); break;
    case DeviceEvent::Kind::keyUp:
        movePointer(control, position);
        release(control);
        break;
    case DeviceEvent::Kind::pointerMoved:
        movePointer(control, position);
        addTravel(event.travel);
        break;
    case DeviceEvent::Kind::analogMoved: moveStick(event); break;
    case DeviceEvent::Kind::padRemoved: removePad(event.source); break;
    case DeviceEvent::Kind::focusLost:
    case DeviceEvent::Kind::suspended: releaseAll(); break;
    default: break;
    }
}

void Bindings::press(Control control, Vec2 position) {
    if (std::find(held_.begin(), held_.end(), control) != held_.end()) return;
    held_.push_back(control);

    for (std::size_t i = 0; i < map_.buttons.size(); ++i) {
        if (contains(map_.buttons[i].keys, control.key)) buttons_[i].press();
    }
    for (std::size_t i = 0; i < map_.axes.size(); ++i) {
        if (contains(map_.axes[i].negative, control.key)) axisTaps_[i] = -1;
        if (contains(map_.axes[i].positive, control.key)) axisTaps_[i] = 1;
    }
    if (!points(control.key)) return;

    // Rather one whose last tap has been delivered, so that two quick taps each keep their place.
    const std::span pointers = std::span{pointers_}.first(control.key == Key::touch ? map_.pointers : 1);
    auto free = std::find_if(pointers.begin(), pointers.end(),
                             [](const Pointer& p) { return !p.owner && p.latch.presses == 0; });
    if (free == pointers.end())
        free = std::find_if(pointers.begin(), pointers.end(), [](const Pointer& p) { return !p.owner; });
    if (free == pointers.end()) return;
    free->owner = control;
    free->position = position;
    free->pressPosition = position;
    free->latch.press();
}

void Bindings::release(Control control) {
    std::erase(held_, control);
    for (Pointer& pointer : pointers_) {
        if (pointer.owner == control) pointer.owner.reset();
    }
}

void Bindings::movePointer(Control control, Vec2 position) {
    if (control.key == Key::mouseLeft && !pointers_[0].owner) pointers_[0].position = position; // hovering
    for (Pointer& pointer : pointers_) {
        if (pointer.owner == control) pointer.position = position;
    }
}

void Bindings::addTravel(Vec2 travel) {
    constexpr float pointsForAFullAxis = 14;
    constexpr float mostTicksOwed = 8; // or a flick would go on turning after the hand has stopped
    travel *= Vec2{1, -1} * mouseSpeed_ / pointsForAFullAxis;
    for (std::size_t i = 0; i < map_.axes.size(); ++i) {
        const MouseAxis way = map_.axes[i].mouse;
        if (way != MouseAxis::none)
            mouseTravel_[i] = std::clamp(mouseTravel_[i] + (way == MouseAxis::x ? travel.x : travel.y), -mostTicksOwed,
                                         mostTicksOwed);
    }
}

/// With several pads, the one that is pushed further counts, so a resting pad's jitter takes nothing away.
void Bindings::moveStick(const DeviceEvent& event) {
    Stick& stick = sticks_[static_cast<std::size_t>(event.analog)];
    if (event.source == stick.source || std::abs(event.value) > std::abs(stick.value))
        stick = {event.value, event.source};
}

void Bindings::removePad(std::int64_t source) {
    std::erase_if(held_, [&](Control control) {
        return controllerOf(control.key) == Controller::gamepad && control.source == source;
    });
    for (Stick& stick : sticks_) {
        if (stick.source == source) stick = {};
    }
}

void Bindings::releaseAll() {
    while (!held_.empty()) release(held_.back());
    sticks_ = {};
    heldOnScreen_ = {};
    pushedOnScreen_ = {};
    forgetPresses();
}

void Bindings::forgetPresses() {
    for (Latch& button : buttons_) button.presses = 0;
    for (Pointer& pointer : pointers_) pointer.latch.presses = 0;
    axisTaps_ = {};
    mouseTravel_ = {};
}

void Bindings::holdButton(std::size_t button, bool held) {
    if (button < map_.buttons.size() && std::exchange(heldOnScreen_[button], held) != held && held)
        buttons_[button].press();
}

void Bindings::pushAxis(std::size_t axis, float value) {
    if (axis < map_.axes.size()) pushedOnScreen_[axis] = value;
}

bool Bindings::anyHeld(const std::vector<Key>& keys) const {
    return std::any_of(held_.begin(), held_.end(), [&](Control control) { return contains(keys, control.key); });
}

float Bindings::axisValue(std::size_t axis) {
    const AxisBinding& binding = map_.axes[axis];
    const float tap = std::exchange(axisTaps_[axis], 0.f);
    const bool negative = tap < 0 || anyHeld(binding.negative);
    const bool positive = tap > 0 || anyHeld(binding.positive);
    if (negative != positive) return positive ? 1 : -1;

    const bool byPad = pushedOnScreen_[axis] == 0 && binding.analog != Analog::none;
    float stick = byPad ? sticks_[static_cast<std::size_t>(binding.analog)].value : pushedOnScreen_[axis];
    if (stick == 0 && binding.tilt != TiltAxis::none) stick = binding.tilt == TiltAxis::roll ? tilt_.x : tilt_.y;
    return std::copysign(std::max(std::abs(stick) - binding.deadZone, 0.f) / (1 - binding.deadZone), stick);
}

Input Bindings::nextInput() {
    Input input;
    for (std::size_t i = 0; i < map_.buttons.size(); ++i)
        input.hold(i, buttons_[i].next(heldOnScreen_[i] || anyHeld(map_.buttons[i].keys)));
    for (std::size_t i = 0; i < map_.axes.size(); ++i) {
        const float byOthers = input.setAxis(i, axisValue(i)).axis(i);
        const float byMouse = input.setAxis(i, mouseTravel_[i]).axis(i);
        mouseTravel_[i] -= byMouse;
        input.setAxis(i, byOthers + byMouse);
    }
    for (std::size_t i = 0; i < map_.pointers; ++i) {
        Pointer& pointer = pointers_[i];
        const bool pressing = !pointer.latch.down && pointer.latch.presses > 0;
        input.setPointer(i, pressing ? pointer.pressPosition : pointer.position,
                         pointer.latch.next(pointer.owner.has_value()));
    }
    return input;
}

} // namespace orrery::detail
