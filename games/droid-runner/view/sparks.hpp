#pragma once

#include "shared.hpp"

namespace droid_runner {

/// Light that flies out, falls and fades.
struct Sparks {
    orrery::Vec3 position{0};
    orrery::Color color{};
    int count = 10;
    float speed = 2;
    orrery::Vec3 drift{0}; ///< added to each one's velocity
    float size = 0.25f;
    float seconds = 0.5f;
    float gravity = 0;
};

inline orrery::Particles burstOf(const Sparks& sparks) {
    const orrery::Color hot = mix(sparks.color, orrery::white.faded(sparks.color.a), 0.15f) * 2.5f;
    return {.count = sparks.count,
            .lifeSeconds = sparks.seconds,
            .area = {sparks.position, sparks.position},
            .velocity = sparks.drift,
            .scatter = sparks.speed,
            .gravity = -orrery::up * sparks.gravity,
            .look = {.size = {sparks.size * 0.45f, sparks.size * 0.15f},
                     .color = {hot, sparks.color.faded(0)},
                     .streakSeconds = 0.03f}};
}

} // namespace droid_runner
