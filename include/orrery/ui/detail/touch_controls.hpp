#pragma once

#include <orrery/core/device_event.hpp>
#include <orrery/render/canvas.hpp>
#include <orrery/ui/theme.hpp>
#include <orrery/ui/touch_control.hpp>

#include <optional>

namespace orrery::detail {

/// Follows the fingers that work a game's on-screen controls. Each control keeps its finger wherever that goes.
class TouchControls {
public:
    explicit TouchControls(std::vector<TouchControl> controls);

    /// Returns the control that the event changed, if any. Such an event is not for the game to hear.
    std::optional<std::size_t> handle(const DeviceEvent& event, const Canvas& canvas);
    void releaseAll();

    /// No control is then smaller than a fingertip. It is 0 but on a phone or a tablet.
    void setFingertip(float pixels) { fingertipPixels_ = pixels; }

    /// While tilt steers, a drag does not, and so a tap counts as soon as it lands.
    void allowDrags(bool allowed) { drags_ = allowed; }

    /// Whether the last event ended a drag that never moved. The game should hear of that as a tap.
    bool tapped() const { return tapped_; }

    const std::vector<TouchControl>& controls() const { return controls_; }
    bool held(std::size_t control) const { return states_[control].finger.has_value(); }

    /// Within the unit circle, with y up.
    Vec2 stick(std::size_t control) const { return states_[control].stick; }

    void draw(Canvas& canvas, const Theme& theme) const;

private:
    struct State {
        std::optional<std::int64_t> finger;
        Vec2 stick{0};
        Vec2 middle{0};
        bool moved = false;
    };

    bool offer(std::size_t control, const DeviceEvent& event, const Canvas& canvas);
    float radiusOf(const TouchControl& control, const Canvas& canvas) const;

    float fingertipPixels_ = 0;
    bool drags_ = true;
    bool tapped_ = false;
    std::vector<TouchControl> controls_;
    std::vector<State> states_;
};

} // namespace orrery::detail
