#include <tisado/rules/robot.hpp>

namespace tisado {

using namespace orrery;

float speedAt(double distance) {
    const int levelsDone = static_cast<int>(distance / tuning::levelLength);
    const auto sinceRing = static_cast<float>(distance - levelsDone * double{tuning::levelLength});
    return glm::mix(speedOf(levelsDone), speedOf(levelsDone + 1), std::min(sinceRing / tuning::speedUpLength, 1.f));
}

void Robot::advance(float tilt, bool jump, float speed, float seconds) {
    if (jump && grounded()) airSeconds = 0;
    airSeconds = std::min(airSeconds + seconds, tuning::jumpSeconds);
    turn = exact::moveTowards(turn, tuning::tilt(tilt) * tuning::turnRate, tuning::turnAcceleration * seconds);
    angle = exact::wrapped(angle + turn * seconds);
    distance += speed * seconds;
}

Box boxBeside(const Robot& robot, const Thing& thing, const Segment& segment) {
    // A half ring widens with height, and a thing that stands upright does not.
    const float reach = tuning::radius + (isHalfRing(thing.kind) ? 0 : robot.height());
    const auto along = static_cast<float>(robot.distance - segment.start());
    return Box::around({exact::wrapped(robot.angle - thing.angle) * reach, robot.height() + tuning::robotSize.y / 2,
                        along - thing.along},
                       tuning::robotSize);
}

Box boxOf(const Thing& thing) {
    return Box::around(up * (thing.height + sizeOf(thing.kind).y / 2), sizeOf(thing.kind));
}

bool meets(const Robot& from, const Robot& to, const Thing& thing, const Segment& segment) {
    constexpr float deepest = 2;
    const double place = segment.start() + thing.along;
    if (to.distance < place - deepest || from.distance > place + deepest) return false;

    const Box start = boxBeside(from, thing, segment);
    const Box end = boxBeside(to, thing, segment);
    const Vec3 motion = end.min - start.min;
    const bool roundTheBack = std::abs(motion.x) > pi * tuning::radius; // where x jumps from one end to the other
    return overlaps(end, boxOf(thing)) || (!roundTheBack && sweep(start, motion, boxOf(thing)));
}

} // namespace tisado
