#include "surroundings.hpp"

namespace orrery {

Surroundings::Surroundings(const World& world, const Collisions& collisions, Entity entity)
    : world_(world),
      collisions_(collisions),
      entity_(entity),
      mover_(world.get<Mover>(entity)),
      filter_(world.get<Collider>(entity).filter()),
      origin_(world.get<Transform>(entity).position),
      shape_(transformed(world.get<Collider>(entity).shape,
                         {{}, world.get<Transform>(entity).rotation, world.get<Transform>(entity).scale})),
      bounds_(bounds(shape_)),
      leastRise_(std::max(exact::cos(radians(mover_.maxSlopeDegrees)) - 1e-5f, 0.05f)),
      skin_(std::max({mover_.skin, largest(glm::abs(origin_)) * 3e-7f, largest(bounds_.size()) * 1e-4f})) {}

void Surroundings::eachSolid(const Box& area, FunctionRef<void(Entity, const Shape&)> found) const {
    collisions_.eachNear(world_, area.moved(origin_).grown(skin_), {.mask = filter_.mask, .except = entity_},
                         [&](Entity other, const Shape& shape) {
                             const auto* collider = world_.find<Collider>(other);
                             if (collider != nullptr && collider->filter().meets(filter_))
                                 found(other, transformed(shape, {-origin_}));
                         });
}

float Surroundings::heightOf(Vec3 point) const {
    const std::optional<Contact> below = contact(shape_, Plane{mover_.top, point});
    return below ? below->depth : 0;
}

/// A round mover on the edge of a step meets it at a steep angle, and yet stands on it. So the surface just beyond the
/// edge is looked at too.
bool Surroundings::carries(const Shape& solid, Vec3 normal, Vec3 point) const {
    if (gentle(normal)) return true;
    const float rise = glm::dot(normal, mover_.top);
    if (rise < 0.05f || rise > 0.9999f || heightOf(point) > mover_.stepHeight) return false;
    const Vec3 inwards = glm::normalize(mover_.top * rise - normal);
    const std::optional<RayHit> beyond =
        raycast({point + (inwards + 2.f * mover_.top) * skin_, -mover_.top, 4 * skin_}, solid);
    return beyond && gentle(beyond->normal);
}

std::optional<Surroundings::Obstacle> Surroundings::ahead(Vec3 from, Vec3 motion, float margin, Entity except) const {
    const Shape shape = transformed(shape_, {from});
    Box area = bounds_.moved(from);
    area.include(area.moved(motion));
    std::optional<Obstacle> first;
    eachSolid(area.grown(margin), [&](Entity entity, const Shape& solid) {
        const std::optional<Impact> impact = entity != except ? sweep(shape, motion, solid, margin) : std::nullopt;
        if (!impact || (first && first->fraction <= impact->fraction)) return;
        first = {entity,         impact->fraction, 0,
                 impact->normal, impact->point,    carries(solid, impact->normal, impact->point)};
    });
    return first;
}

std::optional<Surroundings::Obstacle> Surroundings::deepest(Vec3 place, float margin) const {
    const Shape shape = transformed(shape_, {place});
    std::optional<Obstacle> worst;
    eachSolid(bounds_.moved(place).grown(margin), [&](Entity entity, const Shape& solid) {
        const std::optional<Contact> found = contact(shape, solid, margin);
        if (!found || (worst && worst->depth >= found->depth)) return;
        const Vec3 point = found->points().front().position;
        worst = {entity, 0, found->depth, found->normal, point, carries(solid, found->normal, point)};
    });
    return worst;
}

} // namespace orrery
