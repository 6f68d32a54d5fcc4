#pragma once

#include <orrery/core/math.hpp>

#include <optional>

namespace orrery::detail {

/// How a phone is held, from its sensor's readings. Roll is the same whether it lies flat or stands like a wheel.
class Tilt {
public:
    /// Takes `DeviceEvent::skyward`. A reading of no length, or that is not a number, is dropped.
    void sense(Vec3 skyward);

    /// Follows the last reading closely enough to feel immediate, and slowly enough to hide the jolt of a tap.
    void update(float seconds);

    /// Takes the present pitch for 0. The first reading does so too.
    void restPitch() { restingPitch_ = pitch(); }

    /// Whether there has been a reading.
    bool sensed() const { return reading_.has_value(); }

    /// Roll and pitch. Positive is lowering the right edge, and raising the top one.
    Vec2 degrees() const;

private:
    float pitch() const;

    std::optional<Vec3> reading_;
    Vec3 skyward_{0, 0, 1};
    float restingPitch_ = 0;
};

} // namespace orrery::detail
