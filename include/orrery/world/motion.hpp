/// Ready-made ways to move: give an entity the component, and call the function once a tick.
#pragma once

#include <orrery/world/world.hpp>

namespace orrery {

/// Goes to and fro between two points of the parent's space, at a steady speed.
struct Patrol {
    Vec3 from{0};
    Vec3 to{0};
    float unitsPerSecond = 1;
    float phase = 0; ///< how far through the round trip: 0 at `from`, 0.5 at `to`, and always under 1

    Vec3 position() const;

    /// The way that it is going, with length 1; zero where the two points are one.
    Vec3 direction() const;

    /// Goes on for `seconds`, or back where that is negative.
    void advance(float seconds);
};

/// Keeps an entity that has no parent at an offset from another. It stays put once the target is gone.
struct Follow {
    Entity target{};
    Vec3 offset{0};
    Vec3 axes{1};         ///< 1 for each world axis to follow along, 0 for each to leave alone
    float lagSeconds = 0; ///< the time in which half of the gap is closed; 0 follows rigidly
};

void updatePatrols(World& world, float seconds);

/// Call it after the targets have moved.
void updateFollowers(World& world, float seconds);

} // namespace orrery
