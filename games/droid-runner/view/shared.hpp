// What the parts of the view have in common.
#pragma once

#include <droid-runner/rules/runner.hpp>

#include <orrery/orrery.hpp>

#include <algorithm>

namespace droid_runner {

namespace colors {
inline const orrery::Color droid = orrery::rgb(0x7dff5a);
inline const orrery::Color danger = orrery::rgb(0xff4438);
inline const orrery::Color bolt = orrery::rgb(0xffd83a);
inline const orrery::Color shield = orrery::rgb(0x46c8ff);
} // namespace colors

/// From 0 at the start to 1 at the exit.
inline float progressOf(const Runner& rules, const orrery::World& world) {
    const float x = world.get<orrery::Transform>(rules.droid).position.x;
    return std::min((x - tuning::startX) / (rules.level().exitX() - tuning::startX), 1.f);
}

/// A turn in the plane of the screen, anticlockwise.
inline orrery::Quat roll(float radians) {
    return orrery::exact::angleAxis(radians, {0, 0, 1});
}

inline orrery::Quat yaw(float radians) {
    return orrery::exact::angleAxis(radians, orrery::up);
}

/// From 0 to 1, quickly at first, as `seconds` goes from `start` to `end`.
inline float easeOut(float seconds, float start, float end) {
    const float left = 1 - std::clamp((seconds - start) / (end - start), 0.f, 1.f);
    return 1 - left * left * left;
}

/// A soft disc of light that faces the camera.
inline void drawGlow(orrery::Frame& frame, orrery::Vec3 center, float size, orrery::Color color) {
    frame.draw("quad", {.position = center, .scale = orrery::Vec3{size}}, {.material = "glow", .tint = color});
}

} // namespace droid_runner
