#pragma once

#include <orrery/sim/collisions.hpp>

namespace orrery {

/// Makes an entity with a `Collider` and no parent move like a character or a car: it is stopped by solid colliders,
/// slides along them, and never passes through one. The game sets its velocity, gravity included:
///
///     mover.velocity.y -= 20 * tickSeconds;
///     if (mover.ground && input.pressed(Action::primary)) mover.velocity.y = 8;
///     moveAndSlide(world, collisions);
///
/// On the ground it keeps its level speed up and down slopes, does not creep, and rides on what moves.
struct Mover {
    /// In units a second. Moving takes away the part that is blocked.
    Vec3 velocity{0};

    /// Of length 1. Zero makes everything a wall, for things that fly or that are seen from above.
    Vec3 top = up;
    float maxSlopeDegrees = 50; ///< anything steeper is a wall
    float stepHeight = 0.3f;    ///< it walks up and down steps of this height
    float skin = 0.01f;         ///< the gap that it keeps from all that is solid

    // ---- What the last move found

    Entity ground{};
    Vec3 groundNormal{0};
    Entity wall{}; ///< or ceiling; the last that it ran into
    Vec3 wallNormal{0};
    std::array<Entity, 2> otherWalls{}; ///< those before it, in a corner
};

/// The event of a mover that has landed, or has run into a wall that it did not lean on a tick ago.
/// Since it keeps a gap, there is no `TouchBegan`.
struct Bumped {
    Entity mover;
    Entity obstacle;
    Vec3 normal; ///< out of the obstacle
    Vec3 point;
    float speed; ///< towards the obstacle, in units a second
};

/// Follows the colliders, and then moves each `Mover` by one tick, one after another. Call it after platforms and doors
/// have moved, and before `Collisions::update`.
void moveAndSlide(World& world, Collisions& collisions);

/// Moves just one, among the colliders as they were last followed.
void moveAndSlide(World& world, Collisions& collisions, Entity entity);

} // namespace orrery
