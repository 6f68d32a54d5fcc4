#pragma once

#include <orrery/collision/broad_phase.hpp>
#include <orrery/world/world.hpp>

#include <cstdint>

namespace orrery {

/// A shape in the entity's own space, which goes where its `Transform` goes. The default fits the "cube" model.
struct Collider {
    Shape shape = OrientedBox{};

    /// Bits of the game's own choosing. Two colliders meet only where each is on a layer in the other's mask.
    std::uint32_t layers = 1;
    std::uint32_t mask = allLayers;

    /// A trigger reports touches, but stops no mover, and queries pass through it unless they ask.
    bool trigger = false;

    /// For what is fast and small: it also touches all that it has passed through since the tick began.
    bool swept = false;

    Filter filter() const { return {layers, mask}; }
    bool operator==(const Collider&) const = default;
};

/// The shape of an entity's collider, where it is in the world now.
Shape colliderShape(const World& world, Entity entity);

/// Calls `function(Entity)` for each collider that overlaps `area` and is on a layer in `mask`, triggers too. It is a
/// query, with a query's order and freedoms. It tests every collider, so it suits a few hundred; `Collisions` is for
/// more, and for all else.
void eachOverlap(const World& world, const Shape& area, std::uint32_t mask, FunctionRef<void(Entity)> function);

} // namespace orrery
