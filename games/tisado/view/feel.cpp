#include "feel.hpp"

#include "palettes.hpp"

#include <algorithm>

namespace tisado {

using namespace orrery;

namespace {

Particles burstAt(const Ride& ride, int count, float scatter, Color color) {
    const Transform place = aroundAxis(ride.robot.angle, ride.robot.height() + 1);
    return {.count = count,
            .lifeSeconds = 0.8f,
            .area = Box::around(place.position + forward, Vec3{0.8f}),
            .velocity = place.rotation * up * 3.f,
            .scatter = scatter,
            .variety = 0.7f,
            .seed = ride.ticks(),
            .look = {.size = {0.2f, 0.06f}, .color = {color * 4, color.faded(0)}, .streakSeconds = 0.03f}};
}

} // namespace

void Feel::hear(const Ride& ride, const Events& events, Audio& audio) {
    const auto tookCoin = [&] {
        constexpr std::array<float, 6> scale{0, 3, 5, 7, 10, 12};
        coinsInARow = after(coinsAt[0], 0.45f / ride.pace()) > 0 ? coinsInARow + 1 : 0;
        audio.play("coin", {.pitch = exact::pow(2, scale[static_cast<std::size_t>(coinsInARow) % scale.size()] / 12)});
        std::shift_right(coinsAt.begin(), coinsAt.end(), 1);
        coinsAt[0] = seconds;
    };
    events.each([&](const Jumped&) { audio.play("jump"); },
                [&](const Landed&) {
                    audio.play("land");
                    landedAt = seconds;
                },
                [&](const Took& took) {
                    if (took.kind == Kind::coin) {
                        tookCoin();
                        return;
                    }
                    audio.play(took.kind == Kind::boost ? Id{"boost"} : Id{"power"},
                               {.pitch = took.kind == Kind::life ? 0.75f : 1});
                    const Color timedColor = took.kind == Kind::boost ? boostColor : immortalColor;
                    bursts.add(burstAt(ride, 120, 8, took.kind == Kind::life ? lifeColor : timedColor));
                },
                [&](const BarFilled&) {
                    audio.play("power", {.pitch = 1.5f});
                    barAt = seconds;
                },
                [&](const Smashed&) {
                    audio.play("smash");
                    Particles debris = burstAt(ride, ride.hearts > 0 ? 220 : 700, 15, rgb(0xff5028));
                    debris.lifeSeconds = ride.hearts > 0 ? 0.8f : 2;
                    bursts.add(debris);
                },
                [&](const Hit& hit) {
                    audio.play("hit", {.pitch = hit.shielded ? 1.5f : 1});
                    hitAt = seconds;
                    shieldBroke = hit.shielded;
                },
                [&](const NearMiss& miss) {
                    audio.play("near", {.pan = 0.7f * miss.side});
                    nearMissAt = seconds;
                    nearMissSide = miss.side;
                },
                [&](const Panicked&) { audio.play("panic"); },
                [&](const LevelReached&) {
                    audio.play("level");
                    levelAt = seconds;
                });
}

void Feel::update(const Ride& ride, float elapsed, Audio& audio) {
    const bool riding = ride.outcome == Outcome::playing;
    const float slowed = elapsed * (riding ? ride.pace() : 1);
    seconds += elapsed;
    sceneSeconds += slowed;
    bursts.update(slowed);
    secondsWrecked += riding ? 0 : elapsed;
    treadPhase = glm::fract(treadPhase + slowed * std::min(speed / 4, 16.f));

    const auto ease = [&](float& value, float goal, float perSecond) {
        value = exact::easeTowards(value, goal, perSecond, elapsed);
    };
    ease(speed, riding ? ride.speed() : 0, 5);
    ease(turn, riding ? ride.robot.turn : 0, 9);
    ease(immortal, ride.timers.immortal > 0 ? 1 : 0, 10);
    ease(boost, ride.boosting, 12);
    ease(panic, riding && ride.timers.panic > 0 ? 1 : 0, 8);
    const auto flying =
        std::count_if(coinsAt.begin(), coinsAt.end(), [&](float at) { return after(at, coinFlightSeconds) > 0; });
    ease(coinBar, static_cast<float>((ride.coins - flying) % tuning::coinsPerBar) / (tuning::coinsPerBar - 1), 14);

    const Voice whirr{.volume = std::min(speed / 30, 1.f) * (ride.robot.grounded() ? 1 : 0.4f),
                      .pitch = (0.6f + speed / 70) * (1 - 0.4f * panic)};
    audio.keepPlaying(treads, "treads", whirr);
}

} // namespace tisado
