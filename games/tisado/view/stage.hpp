#pragma once

#include <tisado/rules/ride.hpp>

#include <orrery/orrery.hpp>

namespace tisado {

/// The robot `blend` of the way through its last tick.
inline Robot between(const Ride& ride, float blend) {
    Robot robot = ride.robot;
    const Robot& before = ride.before;
    robot.distance = before.distance + (robot.distance - before.distance) * blend;
    robot.angle = before.angle + orrery::exact::wrapped(robot.angle - before.angle) * blend;
    robot.turn = glm::mix(before.turn, robot.turn, blend);
    robot.airSeconds = glm::mix(robot.airSeconds < before.airSeconds ? 0 : before.airSeconds, robot.airSeconds, blend);
    return robot;
}

/// The space that a frame is drawn in. The pipe's axis passes through its origin just under the robot, and points
/// forward there, so all that is near has small coordinates.
struct Stage {
    Stage(const Ride& ride, float blend)
        : pipe(ride.pipe), robot(between(ride, blend)), fromPipe(inverse(pipe.axisAt(robot.distance))) {}

    /// `ahead` is from the robot.
    orrery::Transform place(double ahead, float angle, float height) const {
        return fromPipe * pipe.axisAt(robot.distance + ahead) * aroundAxis(angle, height);
    }

    int level() const { return pipe.segmentAt(robot.distance).level(); }
    float sinceRing() const { return static_cast<float>(std::fmod(robot.distance, tuning::levelLength)); }

    const Pipe& pipe;
    Robot robot;
    orrery::Transform fromPipe;
};

} // namespace tisado
