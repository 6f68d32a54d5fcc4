#include <support/checks.hpp>

#include <tisado/rules/ride.hpp>

namespace tisado {
namespace {

using namespace orrery;

/// On a pipe that is bare but for what a test puts on it.
struct Riding : testing::Test {
    Simulation<Ride> sim;
    Ride& ride = sim.editRules();
    int smashed = 0;
    int nearMisses = 0;

    Segment& segment() { return ride.pipe.segmentAt(ride.robot.distance); }

    void step(const Input& input = {}) {
        sim.step(input);
        smashed += sim.world().events().count<Smashed>();
        nearMisses += sim.world().events().count<NearMiss>();
    }

    void coast(int ticks, const Input& input = {}) {
        for (int tick = 0; tick < ticks; ++tick) {
            segment().thingCount = 0;
            step(input);
        }
    }

    void put(Kind kind, float ahead, float aside = 0, float height = 0) {
        segment().thingCount = 1;
        segment().thingArray[0] = {kind, false, static_cast<float>(ride.robot.distance - segment().start()) + ahead,
                                   ride.robot.angle + aside / tuning::radius, height};
    }

    /// In one tick.
    void meet(Kind kind) {
        put(kind, 0.5f);
        step();
    }

    /// Returns whether it struck it.
    bool rideAt(Kind kind, float aside, bool jump) {
        sim = Simulation<Ride>{};
        coast(90);
        smashed = nearMisses = 0;
        put(kind, ride.speed() * tuning::jumpSeconds / 2, aside);
        for (int tick = 0; tick < 45; ++tick) step(Input{}.hold(Button::jump, jump && tick == 0));
        return smashed > 0;
    }

    /// Ticks from now in which a hit would do no harm.
    int safeTicks() {
        int ticks = 0;
        for (const int hearts = ride.hearts; meet(Kind::pillar), ride.hearts == hearts;) ++ticks;
        return ticks;
    }

    float moved() const { return static_cast<float>(ride.robot.distance - ride.before.distance); }
};

TEST_F(Riding, ImmortalityLastsFiveSecondsAndTheGraceAfterAHitOne) {
    meet(Kind::immortality);
    EXPECT_EQ(safeTicks(), 5 * ticksPerSecond);
    EXPECT_EQ(safeTicks(), ticksPerSecond);
}

TEST_F(Riding, ANearMissInTheSafeSecondAfterAHitScoresNothing) {
    const auto graze = [&] {
        put(Kind::pillar, 3, 1.8f);
        for (int tick = 0; tick < 15; ++tick) step();
        return ride.points;
    };
    coast(90);
    meet(Kind::pillar);
    EXPECT_EQ(graze(), 0);
    coast(tuning::graceTicks);
    EXPECT_EQ(graze(), tuning::nearMissPoints);
}

TEST_F(Riding, ABoostIsThreeSecondsOfImmortalityAndGreatSpeedThatEndsGently) {
    coast(90);
    meet(Kind::boost);
    const Simulation<Ride> boosted = sim;
    EXPECT_EQ(safeTicks(), 3 * ticksPerSecond);
    EXPECT_FLOAT_EQ(moved(), 30 * tickSeconds);
    sim = boosted;
    coast(60);
    EXPECT_FLOAT_EQ(moved(), 57 * tickSeconds);
    meet(Kind::boost);
    coast(1);
    EXPECT_FLOAT_EQ(moved(), 57 * tickSeconds);
    coast(178);
    EXPECT_NEAR(moved(), 31 * tickSeconds, 0.01);
}

TEST_F(Riding, PanicSlowsTimeForThreeSecondsAsItDrainsAndThenRefillsForTwenty) {
    const Input panic = Input{}.hold(Button::panic);
    coast(90);
    int slowTicks = 0;
    for (coast(1, panic); moved() < 0.46f * 30 * tickSeconds; coast(1, slowTicks % 2 == 0 ? panic : Input{})) {
        EXPECT_NEAR(ride.panicCharge(), 1 - slowTicks / 180., 1e-6);
        ++slowTicks;
    }
    EXPECT_EQ(slowTicks, 3 * ticksPerSecond);
    coast(10 * ticksPerSecond);
    EXPECT_FLOAT_EQ(ride.panicCharge(), 0.5f);
    coast(10 * ticksPerSecond - 2);
    coast(1, panic);
    EXPECT_EQ(ride.pace(), 1);
    coast(1);
    coast(1, panic);
    EXPECT_LT(ride.pace(), 1);
}

TEST_F(Riding, EachFullBarAddsTenPercentToLaterCoins) {
    for (const int worth : {10, 11, 12}) {
        for (int coin = 1; coin <= tuning::coinsPerBar; ++coin) {
            const std::int64_t before = ride.points;
            meet(Kind::coin);
            ASSERT_EQ(ride.points - before, worth);
            ASSERT_EQ(sim.world().events().count<BarFilled>(), coin == tuning::coinsPerBar ? 1 : 0);
        }
    }
    EXPECT_EQ(sim.score(), 33 * tuning::coinsPerBar + static_cast<int>(ride.travelled() / 5));
}

TEST_F(Riding, AHitTakesAShieldOrElseAHeartAndShieldsNeverOutnumberHearts) {
    const auto after = [&](Kind kind, int times) {
        for (int i = 0; i < times; ++i) {
            meet(kind);
            coast(tuning::graceTicks);
        }
        return std::pair{ride.hearts, ride.shields};
    };
    EXPECT_EQ(after(Kind::life, 4), std::pair(3, 3));
    EXPECT_EQ(after(Kind::block, 3), std::pair(3, 0));
    EXPECT_EQ(after(Kind::fence, 2), std::pair(1, 0));
    EXPECT_EQ(after(Kind::life, 2), std::pair(1, 1));
    EXPECT_EQ(after(Kind::hurdle, 1), std::pair(1, 0));
    EXPECT_TRUE(sim.playing());
    EXPECT_EQ(after(Kind::pillar, 1), std::pair(0, 0));
    EXPECT_EQ(sim.outcome(), Outcome::lost);
}

TEST_F(Riding, LowThingsCanBeJumpedAndTallOnesCannotAndAHalfRingGoesHalfWayRound) {
    for (const Kind kind : {Kind::block, Kind::hurdle, Kind::pillar, Kind::fence}) {
        const float reach = (isHalfRing(kind) ? pi / 2 * tuning::radius : sizeOf(kind).x / 2) + 0.6f;
        EXPECT_EQ(rideAt(kind, 0, true), kind == Kind::pillar || kind == Kind::fence);
        EXPECT_TRUE(rideAt(kind, reach - 0.02f, false));
        EXPECT_FALSE(rideAt(kind, -reach - 0.02f, false));
        EXPECT_EQ(std::pair(nearMisses, ride.points), std::pair(1, std::int64_t{25}));
        EXPECT_FALSE(rideAt(kind, reach + 0.6f, false));
        EXPECT_EQ(nearMisses, 0);
    }
}

TEST_F(Riding, APickupInTheAirTakesAJumpAndAnEarlyPressCountsOnLanding) {
    const Input jump = Input{}.hold(Button::jump);
    put(Kind::life, 0, 0, 2.6f);
    step();
    EXPECT_EQ(ride.shields, 0);
    coast(20, jump);
    EXPECT_NEAR(ride.robot.height(), tuning::jumpHeight, 0.01);
    put(Kind::life, 0, 0, 2.6f);
    step();
    EXPECT_EQ(ride.shields, 1);

    coast(14);
    coast(25, jump);
    EXPECT_NEAR(ride.robot.height(), tuning::jumpHeight, 0.01);
    coast(1);
    coast(30, jump);
    EXPECT_TRUE(ride.robot.grounded());
}

TEST_F(Riding, TiltTurnsItThroughADeadZoneAQuadraticALineAndACap) {
    const auto turnAt = [&](int steps) {
        coast(15, Input{}.setAxis(Steering::tilt, static_cast<float>(steps) / Input::axisSteps));
        return exact::wrapped(ride.robot.angle - ride.before.angle) / tickSeconds;
    };
    EXPECT_EQ(turnAt(10), 0);
    EXPECT_NEAR(turnAt(50) / turnAt(30), 4, 0.05); // 40 and 20 steps past the dead zone
    EXPECT_NEAR(turnAt(110) - turnAt(85), turnAt(85) - turnAt(60), 1e-3);
    EXPECT_NEAR(turnAt(115), tuning::turnRate, 1e-3);
    EXPECT_NEAR(turnAt(-127), -tuning::turnRate, 1e-3);
}

TEST_F(Riding, TheRingStandsJustWhereTheSpeedRisesAndTheNewPatternStarts) {
    for (int level = 2; level <= 4; ++level) {
        while (sim.world().events().count<LevelReached>() == 0) coast(1);
        EXPECT_TRUE(segment().opensLevel());
        EXPECT_TRUE(ride.before.distance < segment().start() && ride.robot.distance >= segment().start());
        EXPECT_EQ(std::pair(ride.level(), static_cast<int>(segment().pattern)), std::pair(level, level - 1));
        EXPECT_FLOAT_EQ(moved(), speedOf(level - 1) * tickSeconds);
        coast(2);
        EXPECT_GT(moved(), speedOf(level - 1) * tickSeconds * 1.001f);
        EXPECT_LT(static_cast<int>(ride.pipe.segment(0).pattern), level - 1);
    }
}

TEST_F(Riding, AtTopSpeedWithABoostNothingOnItsPathIsMissed) {
    sim = Simulation<Ride>{{.options = {{"StartLevel", 999}}}};
    meet(Kind::boost);
    coast(20);
    ASSERT_GT(moved(), 3.1f); // more than the robot and anything are long, together
    const Simulation<Ride> fast = sim;
    for (const Kind kind : {Kind::coin, Kind::block, Kind::hurdle, Kind::pillar, Kind::fence}) {
        for (int phase = 0; phase < 50; ++phase) {
            sim = fast;
            smashed = 0;
            put(kind, 4 + 0.07f * static_cast<float>(phase));
            for (int tick = 0; tick < 4; ++tick) step();
            ASSERT_EQ(kind == Kind::coin ? ride.coins : smashed, 1) << phase;
        }
    }
}

} // namespace
} // namespace tisado
