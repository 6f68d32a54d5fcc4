#pragma once

#include <orrery/core/math.hpp>

#include <cmath>

namespace orrery {

/// Turns a tilt, a stick or a drag into steering from -1 to 1. It is still at first, then quadratic for fine control,
/// then linear with the same slope, and then full. No piece jumps to the next.
struct TiltCurve {
    float deadZone = 0.08f; ///< each is how far the control has gone where a piece ends
    float knee = 0.4f;
    float cap = 0.9f;

    float operator()(float tilt) const {
        const float size = glm::min(std::abs(tilt), cap);
        if (size <= deadZone) return 0;
        const float unscaled =
            size < knee ? (size - deadZone) * (size - deadZone) / (2 * (knee - deadZone)) : size - middle();
        return std::copysign(unscaled / (cap - middle()), tilt);
    }

    /// The least tilt that gives this steering, for an autopilot.
    float tiltFor(float steering) const {
        if (steering == 0) return 0;
        const float unscaled = glm::min(std::abs(steering), 1.f) * (cap - middle());
        const bool linear = unscaled + middle() >= knee;
        return std::copysign(linear ? unscaled + middle() : deadZone + std::sqrt(unscaled * 2 * (knee - deadZone)),
                             steering);
    }

private:
    /// Where the linear piece would meet 0.
    float middle() const { return (deadZone + knee) / 2; }
};

} // namespace orrery
