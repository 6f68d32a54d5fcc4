#include "search.hpp"

#include <set>

namespace tisado {

using namespace orrery;

namespace {

constexpr int ticksPerChoice = 6;

Input inputOf(int choice, int tick) {
    return Input{}
        .setAxis(Steering::tilt, std::array{0.f, -1.f, 1.f}[static_cast<std::size_t>(choice % 3)])
        .hold(Button::jump, choice >= 3 && tick == 0);
}

bool survives(Robot& robot, int choice, std::span<const Segment> segments) {
    for (int tick = 0; tick < ticksPerChoice; ++tick) {
        const Robot before = robot;
        const Input input = inputOf(choice, tick);
        robot.advance(input.axis(Steering::tilt), input.held(Button::jump), speedAt(robot.distance), tickSeconds);
        const Segment& segment = segments[static_cast<std::size_t>(robot.distance / tuning::segmentLength)];
        for (const Thing& thing : segment.things()) {
            if (thing.kind != Kind::coin && meets(before, robot, thing, segment)) return false;
        }
    }
    return true;
}

} // namespace

std::vector<Input> searchWayThrough(std::uint64_t seed, double distance) {
    std::vector<Segment> segments;
    for (Pipe pipe{seed, 1}; pipe.segment(0).start() < distance + 100; pipe.follow(pipe.segment(2).start()))
        segments.push_back(pipe.segment(0));

    // Depth first, and never twice from much the same state.
    struct Step {
        Robot robot;
        int choice = -1;
    };
    std::vector<Step> path{{Simulation<Ride>{}.rules().robot}};
    std::set<std::array<long, 4>> seen;
    while (!path.empty() && path.back().robot.distance < distance) {
        Robot robot = path.back().robot;
        const int choice = ++path.back().choice;
        if (choice == (robot.grounded() ? 6 : 3)) {
            path.pop_back();
        } else if (survives(robot, choice, segments) &&
                   seen.insert({std::lround(robot.distance), std::lround(robot.angle * 10), std::lround(robot.turn),
                                std::lround(robot.airSeconds * 10)})
                       .second) {
            path.push_back({robot});
        }
    }
    std::vector<Input> inputs;
    for (std::size_t step = 0; step + 1 < path.size(); ++step) {
        for (int tick = 0; tick < ticksPerChoice; ++tick) inputs.push_back(inputOf(path[step].choice, tick));
    }
    return inputs;
}

} // namespace tisado
