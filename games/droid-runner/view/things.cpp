#include "things.hpp"

#include <array>

namespace droid_runner {

using namespace orrery;

namespace {

/// A dotted line along the patrol, so that a player can see where the guard will turn.
void drawTrack(Frame& frame, const Patrol& patrol) {
    const int steps = std::max(static_cast<int>(glm::distance(patrol.from, patrol.to) * 4), 1);
    for (int step = 0; step <= steps; ++step) {
        const Vec3 point = glm::mix(patrol.from, patrol.to, static_cast<float>(step) / static_cast<float>(steps));
        const bool end = step == 0 || step == steps;
        drawGlow(frame, point + forward * 0.3f, end ? 0.3f : 0.14f, colors::danger * 1.6f);
    }
}

void drawGuard(Frame& frame, const World& world, Entity guard, float seconds) {
    const auto& patrol = world.get<Patrol>(guard);
    // -1 going left and 1 going right, passing through 0 as it turns. One that goes up and down watches the droid.
    const float turning = std::clamp(exact::sin(patrol.phase * 2 * pi) * 4, -1.f, 1.f);
    const float heading = patrol.from.x == patrol.to.x ? -0.8f : turning * glm::sign(patrol.to.x - patrol.from.x);

    const std::array<PartPose, 2> parts{{{"hull", {.rotation = roll(-0.12f * heading) * yaw(-pi / 2 + 0.7f * heading)}},
                                         {"saw", {.rotation = roll(-seconds * 7)}}}};
    frame.draw(world, guard, {.parts = parts});
    drawGlow(frame, frame.transformOf(world, guard).position + forward * 0.25f, 1.7f, colors::danger.faded(0.35f));
    frame.light(PointLight{frame.transformOf(world, guard).position - forward * 0.7f, colors::danger * 1.3f, 2.2f});
    drawTrack(frame, patrol);
}

} // namespace

void drawThings(const Runner& rules, const World& world, Frame& frame, float centerX, float reach, float seconds) {
    world.each([&](Entity entity, const Transform& transform, Thing thing) {
        const Vec3 at = transform.position;
        if (std::abs(at.x - centerX) > reach + (thing == Thing::guard ? tuning::longestPatrol : 0)) return;

        const float wave = exact::sin(seconds * 4 + at.x * 1.3f);
        if (thing == Thing::guard) {
            drawGuard(frame, world, entity, seconds);
        } else if (thing == Thing::bolt) {
            frame.draw(world, entity, {.offset = {up * 0.03f * wave, yaw(0.7f * wave)}, .shadows = false});
            drawGlow(frame, at + forward * 0.15f, 0.85f, colors::bolt.faded(0.2f));
        } else {
            const std::array<PartPose, 2> parts{
                {{"cell", {.rotation = roll(-0.3f)}}, {"ring", {.rotation = yaw(seconds * 3) * roll(0.8f)}}}};
            frame.draw(world, entity, {.offset = {up * 0.05f * wave}, .parts = parts});
            drawGlow(frame, at + forward * 0.35f, 2, colors::shield.faded(0.45f));
        }
    });
    drawGlow(frame, {rules.level().exitX(), 1.1f, -0.5f}, 4.5f, colors::droid.faded(0.07f));
    frame.light(PointLight{{rules.level().exitX(), 1.1f, 0.6f}, mix(colors::droid, white, 0.5f) * 0.8f, 4.5f});
}

} // namespace droid_runner
