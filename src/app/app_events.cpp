// The part of App that hands events to the screens or to the game.
#include <orrery/app/app.hpp>

#include "debug_tools.hpp"

namespace orrery {

using Kind = DeviceEvent::Kind;

void App::handleEvents() {
    if (suspended_) platform_.waitForEvents();
    // The queue is drained before any GL call: on Android "resumed" comes before the news of a new context.
    const std::span<const DeviceEvent> events = platform_.poll();
    fitToPicture();
    for (const DeviceEvent& event : events) handle(event);
    services_.controller = ui_.controller();
    steerByTilt();
}

void App::fitToPicture() {
    constexpr float fingertipPoints = 48;
    const float fingertip = habitat().handheld ? fingertipPoints * platform_.pixelsPerPoint() : 0;
    ui_.resize(platform_.pixelSize(), platform_.safePixels(), fingertip);
    touch_.setFingertip(fingertip);
}

void App::steerByTilt() {
    tilt_.update(frameSeconds_);
    if (ui_.top() != nullptr) tilt_.restPitch(); // so play begins with the phone however it is held
    services_.tilting = sensesTilt_ && tilt_.sensed() && services_.controller == Controller::touch;
    touch_.allowDrags(!services_.tilting);
    const Vec2 degrees = tilt_.degrees() - Vec2{settings().tiltCenter, 0};
    const Vec2 axes = glm::clamp(degrees / static_cast<float>(settings().tiltDegrees), -1.f, 1.f);
    bindings_.setTilt(services_.tilting ? axes : Vec2{0});
}

void App::handle(const DeviceEvent& event) {
    if (overlay_ && overlay_->handle(event)) return;
    switch (event.kind) {
    case Kind::focusLost:
        touch_.releaseAll();
        if (!services_.watching && !run_.over()) interrupt();
        break;
    case Kind::tilted: tilt_.sense(event.skyward); return;
    case Kind::suspended: setSuspended(true); break;
    case Kind::resumed: setSuspended(false); break;
    case Kind::contextReplaced: dropRenderer(); break;
    case Kind::quit: quit(); break;
    default: break;
    }
    if (event.kind == Kind::keyDown && event.key == Key::f11) {
        settings().fullScreen = !settings().fullScreen;
        applySettings();
        return;
    }

    if (event.kind == Kind::keyDown && debug_->press(event.key, settings(), deferred())) {
        platform_.setTitle(concat(game_.presentation.title, " - ", debug_->message.view()));
        if (event.key == Key::f6) applySettings();
        return;
    }

    // The game hears of no press that a screen has had, but of all else, so that nothing stays held.
    const bool forScreen = ui_.top() != nullptr;
    ui_.handle(event);
    if (!forScreen || event.kind != Kind::keyDown) handleInPlay(event);
    if (forScreen) bindings_.forgetPresses();
}

void App::handleInPlay(const DeviceEvent& event) {
    if (event.kind == Kind::keyDown && (event.key == Key::escape || event.key == Key::padStart)) {
        interrupt();
    } else if (const std::optional<std::size_t> number = touch_.handle(event, frame_); !number) {
        bindings_.handle(event, platform_.pixelSize());
    } else if (const TouchControl& control = touch_.controls()[*number]; *number + 1 == touch_.controls().size()) {
        if (event.kind == Kind::keyUp) interrupt(); // the last is the app's own
    } else if (control.kind == TouchControl::Kind::button) {
        bindings_.holdButton(control.input, touch_.held(*number));
    } else {
        bindings_.pushAxis(control.input, touch_.stick(*number).x);
        bindings_.pushAxis(control.input + 1, touch_.stick(*number).y);
        if (!touch_.tapped()) return;
        DeviceEvent landing = event;
        landing.kind = Kind::keyDown;
        for (const DeviceEvent& half : {landing, event}) bindings_.handle(half, platform_.pixelSize());
    }
}

void App::interrupt() {
    if (ui_.top() != nullptr) return;
    open(run_.over() ? Menu::result : Menu::pause);
    bindings_.forgetPresses();
}

void App::setSuspended(bool suspended) {
    if (std::exchange(suspended_, suspended) == suspended) return;
    for (const TaskId task : foregroundTasks_) suspended ? kernel_.suspend(task) : kernel_.resume(task);
    audio_.setPaused(Bus::master, suspended);
    touch_.releaseAll();
    saveSettings();                       // a phone may end the app now, with no word
    if (!services_.watching) interrupt(); // a player comes back to a pause, not to the middle of a jump
    lastTime_ = platform_.now();
    frameStart_ = lastTime_;
}

} // namespace orrery
