#include <orrery/world/motion.hpp>

#include <cmath>

namespace orrery {

Vec3 Patrol::position() const {
    return from + (to - from) * (1 - std::abs(1 - 2 * phase));
}

Vec3 Patrol::direction() const {
    if (from == to) return Vec3{0};
    return glm::normalize(phase < 0.5f ? to - from : from - to);
}

void Patrol::advance(float seconds) {
    const float roundTrip = 2 * glm::distance(from, to);
    if (roundTrip == 0) return;
    phase += unitsPerSecond * seconds / roundTrip;
    phase -= std::floor(phase);
    if (phase >= 1) phase = 0; // a tiny negative phase rounds up to 1
}

void updatePatrols(World& world, float seconds) {
    world.each([&](Transform& transform, Patrol& patrol) {
        patrol.advance(seconds);
        transform.position = patrol.position();
    });
}

void updateFollowers(World& world, float seconds) {
    world.each([&](Transform& transform, const Follow& follow) {
        if (!world.alive(follow.target)) return;
        const Vec3 goal = world.worldTransform(follow.target).position + follow.offset;
        const float closed = follow.lagSeconds > 0 ? 1 - exact::pow(0.5f, seconds / follow.lagSeconds) : 1;
        transform.position = glm::mix(transform.position, goal, follow.axes * closed);
    });
}

} // namespace orrery
