#include "flying.hpp"

#include <mishungerstanding/rules/lookout.hpp>
#include <mishungerstanding/rules/rocks.hpp>

namespace mishungerstanding {
namespace {

using namespace orrery;
using namespace orrery::test;

const std::string endless = "Test = seconds 3600, suns 0";

Transform placeOfSun(Flying& run) {
    Transform sun;
    run.world().each([&](const Transform& place, const Star&) { sun = place; });
    return sun;
}

TEST(Laser, ItFiresOnceASecondHeldOrTapped) {
    for (const int period : {1, 2}) {
        Flying run = Flying::alone();
        std::vector<int> shots;
        for (int tick = 0; tick < 200; ++tick) {
            run.play(1, Input{}.hold(Button::fire, tick % period == 0));
            if (run.world().events().count<Fired>() > 0) shots.push_back(tick);
        }
        EXPECT_EQ(shots, (std::vector{0, 60, 120, 180}));
    }
}

TEST(Laser, ItDestroysTheNearestAsteroidInItsLineAtOnce) {
    Flying run = Flying::alone();
    const Entity far = run.addRock(forward * 900.f);
    const Entity near = run.addRock(forward * 800.f);
    const Entity beside = run.addRock({6, 0, -50});
    const Entity behind = run.addRock(forward * -50.f);
    run.fire();
    EXPECT_FALSE(run.world().alive(near));
    for (const Entity rock : {far, beside, behind}) EXPECT_TRUE(run.world().alive(rock));
    EXPECT_EQ(run.flight().kills, 1);
}

TEST(Laser, ASunAndTheHoleStopIt) {
    for (const Kind kind : {Kind::sun, Kind::hole}) {
        Flying run = Flying::alone("Test = kills 1, suns 1");
        run.ship() = {(kind == Kind::sun ? placeOfSun(run).position : Vec3{0}) - forward * 40.f};
        const Entity rock = run.addRock(forward * 80.f);
        EXPECT_EQ(run.flight().aim.kind, kind);
        run.fire();
        EXPECT_TRUE(run.world().alive(rock));
    }
}

TEST(Laser, SmallAsteroidsScoreDoubleAndHitsInARowMultiplyUntilAMiss) {
    Flying run = Flying::alone();
    for (int i = 0; i < 6; ++i) run.kill();
    EXPECT_EQ(run.flight().score, 100 + 200 + 300 + 400 + 500 + 500);
    run.play(60, Input{}.hold(Button::fire));
    run.kill(tuning::smallestRock);
    EXPECT_EQ(run.flight().score, 2000 + 200);
}

TEST(Energy, ItLastsLiveTimeSecFromTheStartOrTheLastKill) {
    for (const auto& [options, ticks] : {std::pair{std::vector<Option>{}, 1200}, {{{"LiveTimeSec", 3}}, 180}}) {
        for (const bool kills : {false, true}) {
            Flying run = Flying::alone(endless, options);
            run.play(ticks / 2);
            EXPECT_FLOAT_EQ(run.flight().energy(), 0.5f);
            if (kills) run.kill();
            run.play(5000);
            EXPECT_EQ(run.simulation.outcome(), Outcome::lost);
            EXPECT_EQ(run.simulation.ticks(), kills ? ticks / 2 + 1 + ticks : ticks);
            EXPECT_FALSE(run.flight().struck);
        }
    }
}

TEST(Death, TouchingTheSphereOfAnAsteroidASunOrTheHoleEndsTheRunUnlessInvulnerable) {
    for (const Kind kind : {Kind::asteroid, Kind::sun, Kind::hole}) {
        for (const auto& [gap, invulnerable] : {std::pair{-0.1f, 0}, {0.1f, 0}, {-0.1f, 1}}) {
            Flying run = Flying::alone("Test = kills 1, suns 1", {{"Invulnerable", invulnerable}});
            const Entity rock = run.addRock(up * 100.f);
            const std::array places{run.world().get<Transform>(rock), placeOfSun(run),
                                    run.world().get<Transform>(run.flight().hole)};
            const auto [center, radius] = sphereOf(places.at(static_cast<std::size_t>(kind)));
            run.ship() = {center + right * (radius + tuning::shipRadius + gap)};
            run.play(1);
            const bool dies = gap < 0 && invulnerable == 0;
            EXPECT_EQ(run.flight().struck, dies ? std::optional{kind} : std::nullopt);
            EXPECT_EQ(run.simulation.outcome(), dies ? Outcome::lost : Outcome::playing);
        }
    }
}

TEST(Death, AShipAtRestIsDrawnIntoTheHoleAndOneAtFullSpeedGetsAway) {
    for (const float speed : {0.f, tuning::topSpeed}) {
        Flying run = Flying::alone();
        run.ship() = {forward * 40.f};
        run.flight().speed = speed;
        run.play(600);
        EXPECT_EQ(run.flight().struck, speed == 0 ? std::optional{Kind::hole} : std::nullopt);
    }
}

TEST(Goal, KillsWinAtTheLastOneWithPointsForTheEnergy) {
    Flying run = Flying::alone("Test = kills 2, suns 0");
    run.kill();
    EXPECT_TRUE(run.simulation.playing());
    run.kill();
    EXPECT_EQ(run.simulation.outcome(), Outcome::won);
    EXPECT_EQ(run.flight().score, 100 + 200 + 500);
}

TEST(Goal, ATimeWinsOnItsTick) {
    Flying run = Flying::alone("Test = seconds 5, suns 0");
    run.play(1000);
    EXPECT_EQ(run.simulation.outcome(), Outcome::won);
    EXPECT_EQ(run.simulation.ticks(), 300);
}

TEST(Goal, OneOfEachNeedsBothInEitherOrder) {
    for (const int wait : {0, 400}) {
        Flying run = Flying::alone("Test = kills 1, seconds 5, suns 0");
        run.play(wait);
        run.kill();
        run.play(1000);
        EXPECT_EQ(run.simulation.outcome(), Outcome::won);
        EXPECT_EQ(run.simulation.ticks(), std::max(wait + 1, 300));
    }
}

TEST(Options, WithLevelsOffThereIsNoGoalAndInvulnerableNeedsNoEnergy) {
    Flying run = Flying::alone("Test = kills 1, seconds 1, suns 0", {{"LevelsEnabled", 0}, {"Invulnerable", 1}});
    run.kill();
    run.play(2000);
    EXPECT_TRUE(run.simulation.playing());
}

TEST(Options, DontMoveAsteroidsHoldsThemStill) {
    for (const int still : {0, 1}) {
        Flying run{endless, {{"DontMoveAsteroids", still}}};
        const World before = run.world();
        run.play(10);
        before.each([&](Entity rock, const Transform& place, const Asteroid&) {
            EXPECT_EQ(run.world().get<Transform>(rock).position == place.position, still == 1);
            EXPECT_EQ(run.world().get<Transform>(rock).rotation == place.rotation, still == 1);
        });
    }
}

TEST(Options, TestAsteroidsLieAlongTheThreeAxesAndAsteroidsSetsTheCount) {
    Flying run{endless, {{"TestAsteroids", 1}}};
    Vec3 onEach{0};
    run.world().each([&](const Transform& place, const Asteroid&) { onEach += glm::abs(glm::sign(place.position)); });
    EXPECT_EQ(onEach, Vec3{12});
    EXPECT_EQ(run.world().count<Asteroid>(), 36);
    EXPECT_EQ(Flying(endless, {{"Asteroids", 1234}}).world().count<Asteroid>(), 1234);
}

TEST(Flying, AFullLoopThroughStraightUpComesBackToTheSameHeading) {
    Flying run = Flying::alone();
    const Input pull = Input{}.setAxis(Stick::pitch, 1);
    for (const Vec3 heading : {up, -forward, -up, forward}) {
        run.play(45, pull);
        EXPECT_TRUE(near(run.ship().rotation * forward, heading, 1e-4f));
        EXPECT_TRUE(near(run.ship().rotation * right, right, 1e-4f));
    }
}

TEST(Flying, YawAndRollAreAboutTheShipsOwnAxes) {
    Flying run = Flying::alone();
    run.play(45, Input{}.setAxis(Stick::roll, 1));
    EXPECT_TRUE(near(run.ship().rotation * up, right, 1e-4f));
    run.play(45, Input{}.setAxis(Stick::yaw, 1));
    EXPECT_TRUE(near(run.ship().rotation * forward, -up, 1e-4f));
}

TEST(Flying, TheSpeedStaysAsItIsSetAndTheEnginesSwingWithIt) {
    Flying run = Flying::alone();
    const auto splay = [&] {
        float sum = 0;
        run.world().each([&](Entity engine, const Transform& place, const Engine&) {
            EXPECT_EQ(run.world().parent(engine), run.flight().ship);
            sum += std::abs((place.rotation * forward).x);
        });
        return sum;
    };
    run.play(200, Input{}.setAxis(Stick::throttle, 1));
    const Vec3 from = run.ship().position;
    run.play(60);
    EXPECT_TRUE(near(run.ship().position, from + forward * tuning::topSpeed, 0.05f));
    EXPECT_EQ(splay(), 0);
    run.play(200, Input{}.setAxis(Stick::throttle, -1));
    EXPECT_EQ(run.flight().speed, 0);
    EXPECT_GT(splay(), 0.8f);
}

TEST(Gravity, AnAsteroidOnACircularOrbitKeepsItsRadiusForTenOrbits) {
    for (const float radius : {65.f, 150.f}) {
        Flying run = Flying::alone(endless, {{"Invulnerable", 1}});
        const float speed = std::sqrt(tuning::holeMass / radius);
        const Entity rock = addAsteroid(run.world(), right * radius, forward * speed, {});
        float turned = 0;
        for (Vec3 last = right * radius; turned < 10 * 2 * pi;) {
            run.play(1);
            const Vec3 now = run.world().get<Transform>(rock).position;
            ASSERT_NEAR(glm::length(now), radius, radius / 100);
            turned += glm::distance(now, std::exchange(last, now)) / radius;
        }
    }
}

TEST(Gravity, ASunPullsByItsMass) {
    Flying run = Flying::alone("Test = kills 1, suns 1");
    const auto [center, radius] = sphereOf(placeOfSun(run));
    const Vec3 point = center + up * 30.f;
    const Vec3 ofTheHole = Gravity{Flying::alone().world()}.at(point).acceleration;
    EXPECT_TRUE(near(Gravity{run.world()}.at(point).acceleration - ofTheHole,
                     -up * (tuning::sunDensity * radius * radius * radius / 900), 1e-4f));
}

TEST(Gravity, TheHoleSwallowsEveryAsteroidInTimeAndGrowsAndNewOnesComeClearOfTheShip) {
    Flying run{"Test = seconds 3600, suns 0, asteroids 40", {{"Invulnerable", 1}}};
    run.flight().speed = 0;
    const World first = run.world();
    for (int tick = 0; tick < 150 * 60; ++tick) {
        run.ship() = {right * tuning::fieldRadius};
        run.play(1);
        run.world().each([&](const Transform& place, const Asteroid& rock) {
            const bool isNew = place.scale.x < 1.5f * rock.radius / tuning::growTicks;
            EXPECT_FALSE(isNew && glm::distance(place.position, right * tuning::fieldRadius) < tuning::clearance);
        });
        ASSERT_NEAR(static_cast<double>(run.world().count<Asteroid>()), 39, 1);
    }
    first.each([&](Entity rock, const Asteroid&) { EXPECT_FALSE(run.world().alive(rock)); });
    EXPECT_GT(run.world().get<Body>(run.flight().hole).mass, tuning::holeMass + 1000);
}

TEST(Gravity, FeedingAddsAtMostHalfToTheHolesMass) {
    Flying run = Flying::alone();
    for (int meal = 0; meal < 100; ++meal) run.addRock(-Flying::farOut, tuning::largestRock);
    run.play(1);
    EXPECT_EQ(run.world().count<Asteroid>(), 0);
    EXPECT_EQ(run.world().get<Body>(run.flight().hole).mass, 1.5f * tuning::holeMass);
}

TEST(Rocks, EachShapeIsItsOwnAndJustFitsTheSphereThatCollidesAndCulls) {
    for (std::size_t shape = 0; shape < rockModels.size(); ++shape) {
        float reach = 0;
        for (const Vec3 point : rockMesh(shape).positions()) reach = std::max(reach, glm::length(point));
        EXPECT_NEAR(reach, 1, 1e-6f);
        EXPECT_EQ(rockMesh(shape).triangles(), 500);
        EXPECT_NE(rockMesh(shape).bounds(), rockMesh(shape + 1).bounds());
    }
}

TEST(Lookout, TheDangerIsWhatIsOnACollisionCourseAndTheTargetIsWhatIsAhead) {
    Flying run = Flying::alone();
    const Entity ahead = run.addRock({5, 0, -70});
    const Entity behind = run.addRock({0, 0, 50});
    run.addRock({25, 0, 0});
    EXPECT_EQ(lookOut(run.flight(), run.world()).target, ahead);
    EXPECT_FALSE(lookOut(run.flight(), run.world()).danger);
    run.world().get<Body>(behind).velocity = forward * 25.f;
    EXPECT_EQ(lookOut(run.flight(), run.world()).danger, behind);
}

} // namespace
} // namespace mishungerstanding
