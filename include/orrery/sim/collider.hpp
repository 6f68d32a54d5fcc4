#pragma once

#include <orrery/collision/boxes.hpp>
#include <orrery/world/world.hpp>

#include <cstdint>

namespace orrery {

/// A box that goes where the entity's `Transform` goes. When the entity turns, it grows to stay axis-aligned.
struct Collider {
    Box box = Box::around({0, 0, 0}, {1, 1, 1});
    std::uint32_t layers = 1; ///< bits of the game's own choosing

    Box at(const Transform& transform) const {
        const bool onlyMoved = transform.rotation == noRotation && transform.scale == Vec3{1};
        return onlyMoved ? box.moved(transform.position) : box.transformed(transform.matrix());
    }
};

inline constexpr std::uint32_t allLayers = UINT32_MAX;

/// The box in the world of an entity that has a collider.
inline Box colliderBounds(const World& world, Entity entity) {
    return world.get<Collider>(entity).at(world.worldTransform(entity));
}

/// Calls `function(Entity)` for each collider that overlaps `area` and is on one of `layers`. It is a query, with a
/// query's order and freedoms, and it tests every collider.
template <class Function>
void eachOverlap(const World& world, const Box& area, std::uint32_t layers, Function function) {
    world.each([&](Entity entity, const Transform& transform, const Collider& collider) {
        if ((collider.layers & layers) == 0) return;
        if (overlaps(area, collider.at(world.parent(entity) ? world.worldTransform(entity) : transform)))
            function(entity);
    });
}

} // namespace orrery
