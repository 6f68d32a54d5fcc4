#include "puppet.hpp"

#include "palettes.hpp"
#include "space.hpp"

namespace tisado {

using namespace orrery;

namespace {

float lean(const Robot& robot) {
    return robot.turn / tuning::turnRate;
}

Transform placeOf(const Robot& robot, const Stage& stage) {
    Transform place = stage.place(robot.distance - stage.robot.distance, robot.angle, robot.height());
    const float rising = std::sin(2 * pi * robot.airSeconds / tuning::jumpSeconds);
    place.rotation *= exact::fromEulerAngles({-0.4f * lean(robot), 0.28f * rising, -0.07f * lean(robot)});
    return place;
}

std::array<PartPose, 6> posesOf(const Robot& robot, const Feel& feel, Id chrome) {
    const float squash = 0.2f * std::sin(pi * feel.after(feel.landedAt, 0.22f));
    const float flinch = std::sin(pi * feel.after(feel.nearMissAt, 0.4f));
    const float arms = robot.height() * 0.45f + feel.after(feel.hitAt, 0.7f) * 1.4f + flinch * 0.6f;
    const auto swing = [&](float side) {
        return Transform{
            .rotation = exact::fromEulerAngles({0, -0.9f * feel.boost, side * (arms + 0.35f * side * lean(robot))})};
    };
    const float stoop = 0.1f + 0.3f * feel.boost - 0.6f * feel.after(feel.hitAt, 0.5f);
    return {{{"body",
              {up * (0.015f * std::sin(feel.sceneSeconds * 22) - squash),
               exact::fromEulerAngles({0, -stoop, 0.3f * (flinch * feel.nearMissSide - lean(robot))})}},
             {"head",
              {.rotation = exact::fromEulerAngles({-0.45f * lean(robot) - flinch * feel.nearMissSide, stoop * 0.6f})}},
             {"left arm", swing(-1)},
             {"right arm", swing(1)},
             {.part = "shell", .material = chrome},
             {.part = "helmet", .material = chrome}}};
}

void drawJets(const Transform& place, const Robot& robot, const Feel& feel, Frame& frame) {
    const Color flame = mix(rgb(0x50d8ff), boostColor * 2, feel.boost);
    const float thrust = feel.secondsWrecked > 0 ? 0 : 1 + 1.2f * feel.boost + (robot.airSeconds < 0.3f ? 0.8f : 0);
    frame.light(PointLight{place.apply({0, 0.9f, 1.6f}), flame * (0.9f * thrust), 5});
    for (const float side : {-1.f, 1.f}) {
        frame.draw(Emitter{.name = side < 0 ? Id{"left jet"} : Id{"right jet"},
                           .position = place.apply({side * 0.19f + 0.1f * lean(robot), 1.08f, 0.75f}),
                           .velocity = place.rotation * Vec3{0, -1.5f, 8} * thrust,
                           .scatter = 0.7f,
                           .perSecond = thrust > 0 ? 300.f : 0,
                           .lifeSeconds = 0.1f,
                           .capacity = 128,
                           .look = {.size = {0.24f, 0.06f}, .color = {flame * 0.5f, flame.faded(0)}}});
    }
}

} // namespace

void drawRobot(const Ride& ride, const Stage& stage, const Feel& feel, bool softFlashes, Frame& frame) {
    // A wreck drifts off into space.
    const float adrift = 1 - std::exp(-1.2f * feel.secondsWrecked);
    Transform place = placeOf(stage.robot, stage);
    place = place *
            Transform{Vec3{0, 1 + 2.2f * adrift, -adrift},
                      exact::fromEulerAngles({3 * adrift + 0.3f * feel.secondsWrecked, 0.5f * adrift, 0.6f * adrift})} *
            Transform{-up};

    const bool safe = ride.outcome == Outcome::playing && (ride.timers.immortal > 0 || ride.timers.grace > 0);
    const float pulse =
        softFlashes ? 0.5f + 0.3f * std::sin(feel.seconds * 6) : static_cast<float>(ride.ticks() / 4 % 2);
    const Color tint = mix(white, (ride.timers.immortal > 0 ? immortalColor : dangerColor) * 3.5f, safe ? pulse : 0);
    frame.draw("robot", place,
               {.tint = tint,
                .parts = posesOf(stage.robot, feel, chromeOf(stage.level())),
                .animation = {{"roll", feel.treadPhase}}});
    drawJets(place, stage.robot, feel, frame);

    const std::array<PartPose, 1> bare{{{.part = "halo", .visible = false}}};
    for (int shield = 0; shield < ride.shields; ++shield) {
        const float angle =
            feel.sceneSeconds * 4 + static_cast<float>(shield) * 2 * pi / static_cast<float>(ride.shields);
        frame.draw("life",
                   place * Transform{up * 0.75f, exact::angleAxis(angle, up)} *
                       Transform{forward * 1.4f, noRotation, Vec3{0.3f}},
                   {.parts = bare});
    }
    feel.bursts.draw(frame);
}

void drawGhostRobot(const Robot& ghost, const Stage& stage, const Feel& feel, Frame& frame) {
    const double ahead = ghost.distance - stage.robot.distance;
    const float apart = static_cast<float>(std::abs(ahead)) +
                        std::abs(exact::wrapped(ghost.angle - stage.robot.angle)) * tuning::radius;
    if (ahead > -4 && ahead < 300)
        frame.draw("robot", placeOf(ghost, stage),
                   {.material = "ghost",
                    .tint = white.faded(std::min(apart / 2, 1.f)),
                    .shadows = false,
                    .animation = {{"roll", feel.treadPhase}}});
}

} // namespace tisado
