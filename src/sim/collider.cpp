#include <orrery/sim/collider.hpp>

namespace orrery {

Shape colliderShape(const World& world, Entity entity) {
    return transformed(world.get<Collider>(entity).shape, world.worldTransform(entity));
}

void eachOverlap(const World& world, const Shape& area, std::uint32_t mask, FunctionRef<void(Entity)> function) {
    const Box reach = bounds(area);
    world.each([&](Entity entity, const Transform& transform, const Collider& collider) {
        if ((collider.layers & mask) == 0) return;
        const Shape shape =
            transformed(collider.shape, world.parent(entity) ? world.worldTransform(entity) : transform);
        if (overlaps(reach, bounds(shape)) && overlaps(area, shape)) function(entity);
    });
}

} // namespace orrery
