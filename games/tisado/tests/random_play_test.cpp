#include <support/random_play.hpp>

#include <tisado/rules/ride.hpp>

namespace tisado {
namespace {

using namespace orrery;
using namespace orrery::test;

void checkRide(const Ride& before, const Simulation<Ride>& simulation) {
    const Ride& ride = simulation.rules();
    const double step = ride.robot.distance - before.robot.distance;
    EXPECT_TRUE(step > 0 && step <= tuning::topSpeed * tuning::boostSpeed * tickSeconds) << step;
    EXPECT_LE(std::abs(ride.robot.angle), pi * 1.0001f);
    EXPECT_LE(std::abs(ride.robot.turn), tuning::turnRate * 1.0001f);
    EXPECT_TRUE(ride.robot.height() >= 0 && ride.robot.height() <= tuning::jumpHeight);
    EXPECT_TRUE(ride.shields >= 0 && ride.shields <= ride.hearts);
    EXPECT_TRUE(ride.hearts == before.hearts || ride.hearts == before.hearts - 1);
    EXPECT_EQ(ride.hearts == 0, simulation.outcome() == Outcome::lost);
    EXPECT_TRUE(ride.panicCharge() >= 0 && ride.panicCharge() <= 1) << ride.panicCharge();
    const double along = ride.robot.distance - ride.pipe.segmentAt(ride.robot.distance).start();
    EXPECT_TRUE(along >= 0 && along <= tuning::segmentLength) << "it is off the pipe";
    EXPECT_TRUE(isSound(ride.pipe.axisAt(ride.robot.distance + 500)));
}

TEST(RandomInputs, BreakNoRuleOfTisado) {
    const RandomPlay tally = playAtRandom<Ride>(rules(), autopilot, 30000, checkRide);
    EXPECT_TRUE(tally.lost > 0 && tally.longestTicks > 3600);
}

} // namespace
} // namespace tisado
