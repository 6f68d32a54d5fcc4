// The part of Collisions that answers queries.
#include <orrery/sim/collisions.hpp>

namespace orrery {
namespace {

void keepNearer(std::optional<ColliderHit>& best, const ColliderHit& hit) {
    if (!best || std::tie(hit.distance, hit.entity.index) < std::tie(best->distance, best->entity.index)) best = hit;
}

/// Lets every hit through that could round to the same distance, so that ties do not depend on the order of search.
float withRoomForTies(float limit) {
    return limit * 1.00001f;
}

} // namespace

bool Collisions::sees(const World& world, const Among& among, std::uint32_t index) const {
    const Body& body = bodies_[index];
    return body.entity != among.except && (among.triggers || !body.collider.trigger) && world.alive(body.entity);
}

std::optional<ColliderHit> Collisions::raycast(const World& world, const Ray& ray, const Among& among) const {
    const glm::dvec3 direction = ray.direction;
    if (direction == glm::dvec3{0}) return std::nullopt;
    const float reach = std::min(ray.maxDistance, maxCoordinate);
    std::optional<ColliderHit> best;
    broad_.eachOnPath({ray.origin, ray.origin}, glm::normalize(direction), withRoomForTies(reach), among.mask,
                      [&](std::uint32_t index) {
                          const std::optional<RayHit> hit =
                              sees(world, among, index) ? orrery::raycast(ray, bodies_[index].shape) : std::nullopt;
                          if (hit)
                              keepNearer(
                                  best, {bodies_[index].entity, hit->distance, hit->normal, hit->point, hit->triangle});
                          return withRoomForTies(best ? best->distance : reach);
                      });
    return best;
}

std::optional<ColliderHit> Collisions::cast(const World& world, const Shape& shape, Vec3 motion,
                                            const Among& among) const {
    std::optional<ColliderHit> best; // its distance is a fraction until the end
    broad_.eachOnPath(bounds(shape), motion, withRoomForTies(1), among.mask, [&](std::uint32_t index) {
        const std::optional<Impact> hit =
            sees(world, among, index) ? sweep(shape, motion, bodies_[index].shape) : std::nullopt;
        if (hit) keepNearer(best, {bodies_[index].entity, hit->fraction, hit->normal, hit->point, hit->triangle});
        return withRoomForTies(best ? best->distance : 1);
    });
    if (best) best->distance *= glm::length(motion);
    return best;
}

void Collisions::eachNear(const World& world, const Box& area, const Among& among,
                          FunctionRef<void(Entity, const Shape&)> found) const {
    broad_.eachOverlap(area, among.mask, [&](std::uint32_t index) {
        if (sees(world, among, index)) found(bodies_[index].entity, bodies_[index].shape);
    });
}

void Collisions::eachOverlap(const World& world, const Shape& area, const Among& among,
                             FunctionRef<void(Entity)> found) const {
    eachNear(world, bounds(area), among, [&](Entity entity, const Shape& shape) {
        if (overlaps(area, shape)) found(entity);
    });
}

void Collisions::eachInFrustum(const World& world, const Frustum& frustum, const Among& among,
                               FunctionRef<void(Entity)> found) const {
    broad_.eachInFrustum(frustum, among.mask, [&](std::uint32_t index) {
        if (sees(world, among, index) && mayContain(frustum, bodies_[index].shape)) found(bodies_[index].entity);
    });
}

} // namespace orrery
