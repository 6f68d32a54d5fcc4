#include <orrery/app/draw_colliders.hpp>

#include <orrery/collision/outline.hpp>

namespace orrery {

void drawShape(Frame& frame, const Shape& shape, const LineStyle& style) {
    outline(shape, [&](Vec3 from, Vec3 to) { frame.line(from, to, style); });
}

void drawColliders(Frame& frame, const World& world, std::uint32_t mask) {
    world.each([&](Entity entity, const Transform&, const Collider& collider) {
        if ((collider.layers & mask) == 0) return;
        const Color color = rgb(collider.trigger ? 0xffd23c : 0x50ff78);
        outline(transformed(collider.shape, frame.transformOf(world, entity)), [&](Vec3 from, Vec3 to) {
            frame.line(from, to, {.color = color.faded(0.25f), .onTop = true});
            frame.line(from, to, {.color = color});
        });
    });
}

} // namespace orrery
