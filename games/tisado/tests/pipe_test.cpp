#include "search.hpp"

#include <support/allocations.hpp>
#include <support/checks.hpp>

#include <orrery/sim/playback.hpp>
#include <orrery/sim/recorder.hpp>

#include <set>

namespace tisado {
namespace {

using namespace orrery;
using namespace orrery::test;

constexpr std::uint32_t minute = 60 * ticksPerSecond;

std::uint64_t seeds(std::uint64_t few) {
    return fullCheck() ? 200 : few;
}

/// A thousandth of a unit is under a tenth of a pixel beside the robot.
void expectSmooth(const Pipe& pipe) {
    for (std::size_t i = 0; i + 1 < tuning::segments; ++i) {
        const double joint = pipe.segment(i + 1).start();
        ASSERT_EQ(pipe.segment(i).nodes.back().rotation, pipe.segment(i + 1).nodes[0].rotation);
        ASSERT_NEAR(exact::wrapped(pipe.segment(i).lineAngle(tuning::segmentLength) - pipe.segment(i + 1).lineAngle(0)),
                    0, 1e-5);
        for (int step = -8; step < 8; ++step) {
            const Transform next = inverse(pipe.axisAt(joint + step * 0.4)) * pipe.axisAt(joint + (step + 1) * 0.4);
            ASSERT_TRUE(near(next.position, forward * 0.4f, 1e-3f));
            ASSERT_NEAR(next.rotation.z, 0, 1e-6); // no twist
            ASSERT_NEAR(glm::length(next.rotation), 1, 1e-5);
        }
    }
}

TEST(Pipe, EachSegmentHas10To15ObstaclesClearOfItsEndsAndEachLevelBringsAPattern) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        std::set<Pattern> patterns;
        for (Pipe pipe{seed, 1}; pipe.segment(0).number < 90; pipe.follow(pipe.segment(2).start())) {
            const Segment& segment = pipe.segment(0);
            const auto obstacles = std::count_if(segment.things().begin(), segment.things().end(),
                                                 [](const Thing& thing) { return isObstacle(thing.kind); });
            ASSERT_TRUE(obstacles >= 10 && obstacles <= 15) << obstacles << " in segment " << segment.number;
            for (const Thing& thing : segment.things())
                ASSERT_TRUE(thing.along > 8 && thing.along < tuning::segmentLength - 8);
            patterns.insert(segment.pattern);
            ASSERT_EQ(patterns.size(), std::min(segment.level(), patternCount));
        }
    }
}

TEST(Pipe, ASearchHeldToTheRobotsPowersGetsThroughTenLevelsWithNoHitAndNoPowerUp) {
    for (std::uint64_t seed = 0; seed < seeds(5); ++seed) {
        Simulation<Ride> sim{{.seed = seed}};
        int touched = 0;
        for (const Input& input : searchWayThrough(seed, 10 * tuning::levelLength)) {
            sim.step(input);
            sim.world().events().each([&](const Smashed&) { ++touched; },
                                      [&](const Took& took) { touched += took.kind != Kind::coin ? 1 : 0; });
        }
        ASSERT_EQ(std::pair(sim.rules().level(), touched), std::pair(11, 0)) << "seed " << seed;
    }
}

TEST(Pipe, TheAutopilotLastsThreeMinutesAndNoInputEndsWithinOne) {
    const std::uint64_t count = seeds(10);
    std::uint64_t lasted = 0;
    int hits = 0;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        Simulation<Ride> sim{{.seed = seed}};
        for (; sim.playing() && sim.ticks() < 3 * minute; hits += sim.world().events().count<Hit>())
            sim.step(autopilot(sim));
        lasted += sim.playing() ? 1u : 0u;

        Simulation<Ride> idle{{.seed = seed}};
        while (idle.playing() && idle.ticks() < minute) idle.step();
        EXPECT_EQ(idle.outcome(), Outcome::lost) << seed;
    }
    std::cout << lasted << " of " << count << " lasted, with " << hits << " hits in all\n";
    EXPECT_GE(lasted * 10, count * 9);
}

TEST(Pipe, AfterAnHourItHasNoSeamOrJitterAndNothingHasBeenAllocated) {
    Simulation<Ride> sim{{.seed = 7}};
    expectSmooth(sim.rules().pipe);
    const AllocationCounter allocations;
    while (sim.playing() && sim.ticks() < 60 * minute) sim.step(autopilot(sim));
    EXPECT_EQ(allocations.count(), 0);
    ASSERT_TRUE(sim.playing());
    EXPECT_GT(sim.rules().robot.distance, 300000);
    expectSmooth(sim.rules().pipe);

    const Ride& ride = sim.rules();
    for (int tick = 0; tick < 600; ++tick) {
        sim.step(autopilot(sim));
        const float moved = glm::distance(ride.pipe.axisAt(ride.before.distance).position,
                                          ride.pipe.axisAt(ride.robot.distance).position);
        ASSERT_NEAR(moved, ride.robot.distance - ride.before.distance, 1e-3);
    }
}

TEST(Pipe, ItFollowsFromTheSeedWhateverThePlayerDoes) {
    const auto farEnd = [](std::uint64_t seed, bool wild) {
        Simulation<Ride> sim{{.seed = seed}};
        for (Random hands{1}; sim.rules().pipe.segment(0).number < 12;) {
            sim.editRules().hearts = 3;
            const float tilt = hands.between(-1.f, 1.f);
            sim.step(wild ? Input{}.setAxis(Steering::tilt, tilt).hold(hands.below(2)) : autopilot(sim));
        }
        return hashOf(sim.rules().pipe.segment(4));
    };
    EXPECT_EQ(farEnd(1, false), farEnd(1, true));
    EXPECT_NE(farEnd(1, false), farEnd(2, false));
}

TEST(Pipe, AGhostFollowsItsReplayExactlyAndTheHashIsPinned) {
    const auto sim = must(rules().start({.seed = 3}));
    Recorder recorder{"tisado", *sim};
    std::vector<std::uint64_t> places;
    while (sim->ticks() < 2 * minute) {
        sim->step(autopilot(*sim).hold(Button::panic, sim->ticks() % 2000 == 500));
        recorder.record(*sim);
        places.push_back(hashOf(sim->as<Ride>().rules().robot));
    }
    Playback ghost = must(Playback::start(rules(), recorder.replay(*sim)));
    for (const std::uint64_t place : places) {
        ghost.step();
        ASSERT_EQ(hashOf(ghost.simulation().as<Ride>().rules().robot), place);
    }
    EXPECT_FALSE(ghost.mismatch());
    EXPECT_EQ(toHex(sim->hash()), "f4694cd89617007f");
}

} // namespace
} // namespace tisado
