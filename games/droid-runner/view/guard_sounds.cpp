#include "guard_sounds.hpp"

namespace droid_runner {

using namespace orrery;

namespace {

constexpr float earshot = 7;

Vec3 velocityOf(const World& world, Entity entity) {
    return (world.worldTransform(entity).position - world.worldTransform(entity, 0).position) / tickSeconds;
}

} // namespace

void GuardSounds::update(const Runner& rules, const World& world, Audio& audio) {
    // A little in front of the level, so that a guard passes from one ear to the other. Sound is slow, to be heard
    // shifting.
    const Vec3 droid = world.get<Transform>(rules.droid).position;
    audio.setListener(
        {.position = droid - 1.5f * forward, .velocity = velocityOf(world, rules.droid), .speedOfSound = 50});

    world.each([&](Entity guard, const Transform& transform, const Patrol&) {
        const float closeness =
            rules.outcome == Outcome::playing ? 1 - std::abs(transform.position.x - droid.x) / earshot : 0;
        const auto slotOf = [&](Entity entity) {
            return std::find_if(buzzes_.begin(), buzzes_.end(), [&](const Buzz& buzz) { return buzz.guard == entity; });
        };
        const Voice voice{.volume = std::min(2 * closeness, 1.f),
                          .position = transform.position,
                          .velocity = velocityOf(world, guard)};
        if (auto buzz = slotOf(guard); buzz == buzzes_.end()) {
            if (auto free = slotOf({}); closeness > 0 && free != buzzes_.end())
                *free = {guard, audio.play("guard", voice)};
        } else if (closeness > 0) {
            audio.adjust(buzz->voice, voice);
        } else {
            audio.stop(std::exchange(*buzz, {}).voice, 0.2f);
        }
    });
}

} // namespace droid_runner
