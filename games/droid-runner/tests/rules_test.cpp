#include "course.hpp"

namespace droid_runner::test {
namespace {

/// The height after each tick of a jump from the floor.
std::vector<float> arc() {
    Course course;
    std::vector<float> heights{0, course.press().feet().y};
    while (!course.body().grounded) heights.push_back(course.wait(1).feet().y);
    return heights;
}

TEST(Droid, RunsRightByItselfAndEscapesAtTheFarRight) {
    Course course;
    EXPECT_EQ(course.wait(60).feet(), (Vec3{5.75f, 0, 0}));
    course.runTo(100);
    EXPECT_EQ(course.feet().x, 63);
    EXPECT_EQ(course.sim.outcome(), Outcome::won);
    EXPECT_TRUE(course.heard<Escaped>());
    EXPECT_EQ(course.sim.score(), 61 * 5 + 500);
}

TEST(Droid, TheCameraFollowsAtAnOffsetAndNeverUpOrDown) {
    Course course;
    course.press().wait(20);
    EXPECT_EQ(course.sim.world().get<Transform>(course.sim.rules().camera).position,
              (Vec3{course.feet().x + 2.5f, 2, 0}));
}

TEST(Jump, ReachesAThirdOfTheLevelOfWhichACrateIsAQuarter) {
    const std::vector<float> heights = arc();
    EXPECT_NEAR(*std::max_element(heights.begin(), heights.end()) / tuning::levelHeight, 0.33, 0.001);
    EXPECT_EQ(Course{"....1111"}.press().runTo(6).feet().y / tuning::levelHeight, 0.25f);
}

TEST(Jump, IsSymmetricAndFloatsAtTheTop) {
    const std::vector<float> heights = arc();
    EXPECT_EQ(heights, std::vector(heights.rbegin(), heights.rend()));
    const auto gravityAt = [&](std::size_t tick) {
        return 2 * heights.at(tick) - heights.at(tick - 1) - heights.at(tick + 1);
    };
    EXPECT_EQ(gravityAt(heights.size() / 2), gravityAt(3) / 2);
    EXPECT_GT(gravityAt(3), 0);
}

TEST(Jump, APressOnTheTickOfLandingOrUpToSixBeforeJumpsOnThatTick) {
    const int landing = static_cast<int>(arc().size()) - 1;
    for (int early = 0; early <= 8; ++early) {
        Course course;
        course.press().wait(landing - early - 2).press().wait(early);
        ASSERT_TRUE(course.heard<Landed>());
        EXPECT_EQ(course.heard<Jumped>(), early <= 6) << early;
        EXPECT_EQ(course.wait(1).feet().y > 0, early <= 6) << early;
    }
}

TEST(Jump, APressUpToFiveTicksPastAnEdgeCounts) {
    for (int late = 1; late <= 7; ++late) {
        Course course{"....1111"};
        course.press().runTo(6);
        while (course.body().grounded) course.wait(1);
        EXPECT_EQ(course.wait(late - 1).press().heard<Jumped>(), late <= 5) << late;
    }
}

TEST(Jump, NeitherHoldingNorASecondPressInTheAirJumpsAgain) {
    EXPECT_FALSE(Course{}.press().wait(1).press().heard<Jumped>());
    Course holding;
    for (int i = 0; i < 60; ++i) holding.press();
    EXPECT_TRUE(holding.body().grounded);
}

TEST(Crates, ASideEndsTheRunAtFirstTouch) {
    Course course{"......1"};
    course.runTo(100);
    EXPECT_EQ(course.sim.outcome(), Outcome::lost);
    EXPECT_TRUE(course.heard<Crashed>());
    EXPECT_EQ(course.feet().x, 5.75f + tuning::runPerTick);
}

TEST(Crates, TopsCarryTheDroidOverTheirSeamsAndUpAStack) {
    Course course{"....11112222"};
    EXPECT_EQ(course.press().runTo(6.5f).press().runTo(11.5f).feet().y, 2);
    EXPECT_EQ(course.runTo(100).sim.outcome(), Outcome::won);
}

TEST(Crates, AnUndersideStopsAJumpAndDoesNoHarm) {
    Course course{"....^^^^"};
    course.runTo(4.5f).press().wait(3);
    EXPECT_EQ(course.feet().y + tuning::droidBox.max.y, 1);
    EXPECT_EQ(course.runTo(100).sim.outcome(), Outcome::won);
}

TEST(Guards, EndTheRunFromTheSideAndFromAbove) {
    const std::string standing = guard({10, 0.5f}, {10, 0.5f});
    EXPECT_EQ(Course("", standing).runTo(100).sim.outcome(), Outcome::lost);
    EXPECT_EQ(Course("", standing).runTo(7.5f).press().runTo(100).sim.outcome(), Outcome::lost);
    EXPECT_EQ(Course("", standing).runTo(8.6f).press().runTo(100).sim.outcome(), Outcome::won);
}

TEST(Guards, PatrolBetweenTheirPointsALittleSlowerThanTheDroid) {
    for (const auto& [from, to] : {std::pair{Vec2{20, 3}, Vec2{25, 3}}, std::pair{Vec2{20, 1.5f}, Vec2{20, 3.75f}}}) {
        Course course{"", guard(from, to)};
        Box visited;
        Vec3 last{0};
        std::vector<float> steps;
        for (; course.sim.playing(); course.wait(1)) {
            course.sim.world().each([&](const Transform& transform, const Patrol&) {
                visited.include(transform.position);
                steps.push_back(glm::distance(std::exchange(last, transform.position), transform.position));
            });
            if (course.feet().x == (from.x + to.x) / 2) {
                EXPECT_TRUE(near(last, {(from + to) / 2.f, 0}, 0.01f));
            }
        }
        EXPECT_TRUE(near(visited.min, {from, 0}, 0.03f));
        EXPECT_TRUE(near(visited.max, {to, 0}, 0.03f));
        EXPECT_NEAR(*std::max_element(steps.begin() + 1, steps.end()) / tuning::runPerTick, 0.8, 0.01);
    }
}

TEST(Bolts, ScoreOnceAndVanish) {
    Course course{"", thing("bolt", 5, 0.4f) + "," + thing("bolt", 6, 3)};
    course.runTo(12);
    EXPECT_EQ(course.sim.score(), 10 * 5 + 50);
    EXPECT_EQ(course.sim.world().count<Thing>(), 1);
}

const std::string shield = thing("shield", 3, 0.5f);

TEST(Shield, TakesTheDroidThroughGuardsAndSidesWhileTopsStillCarryIt) {
    Course course{".....33.....11111", shield + "," + guard({9, 0.5f}, {9, 0.5f})};
    EXPECT_EQ(course.runTo(13).feet().y, 0);
    EXPECT_EQ(course.press().runTo(16.5f).feet().y, 1);
    EXPECT_TRUE(course.sim.playing());
}

TEST(Shield, InsideAStackOnlyTheTopOfTheStackCarries) {
    EXPECT_EQ(Course(".....22222222", shield).runTo(6).press().runTo(10).feet().y, 0);
}

TEST(Shield, LetsAJumpThroughAnUnderside) {
    Course course{"......^^^^^^", shield};
    EXPECT_GT(course.runTo(7).press().wait(tuning::riseTicks).feet().y, 1.3f);
}

TEST(Shield, WarnsAndThenEndsAfterFiveSeconds) {
    Course course{"..............................1", shield};
    while (!course.heard<Collected>()) course.wait(1);
    EXPECT_FALSE(course.wait(209).body().shieldEnding());
    EXPECT_TRUE(course.wait(1).heard<ShieldWarned>() && course.body().shieldEnding());
    EXPECT_TRUE(course.wait(89).body().shielded());
    EXPECT_TRUE(course.wait(1).heard<ShieldEnded>());
    EXPECT_EQ(course.runTo(100).sim.outcome(), Outcome::lost);
}

TEST(Shield, NeverEndsWithTheDroidInsideACrate) {
    Course course{std::string(15, '.') + std::string(25, '1'), shield};
    EXPECT_TRUE(course.runTo(40.2f - tuning::runPerTick).body().shielded());
    EXPECT_FALSE(course.runTo(40.25f).body().shielded());
    EXPECT_EQ(course.runTo(100).sim.outcome(), Outcome::won);
}

TEST(State, EveryFieldOfTheDroidAndTheRulesIsHashed) {
    const Course course;
    for (int Droid::* field :
         {&Droid::ticksToTop, &Droid::pressTicksLeft, &Droid::groundTicksLeft, &Droid::shieldTicksLeft}) {
        Simulation<Runner> changed = course.sim;
        ++(changed.editWorld().get<Droid>(changed.rules().droid).*field);
        EXPECT_NE(changed.hash(), course.sim.hash());
    }
    Simulation<Runner> changed = course.sim;
    ++changed.editRules().bolts;
    EXPECT_NE(changed.hash(), course.sim.hash());
}

TEST(Maps, AMistakeIsNamedWithItsObjectAndColumn) {
    const auto load = [](const std::string& map) { return decodeLevel(asBytes(map), "my.tmj"); };
    EXPECT_TRUE(failsWith(load(mapOf("", guard({9, 1}, {14.5f, 1}))),
                          "my.tmj: object 1 at column 9: the guard patrols 5.5 columns"));
    EXPECT_TRUE(load(mapOf("", guard({9, 1}, {14.3f, 1}))));
    EXPECT_TRUE(load(mapOf("", guard({9, 0}, {9.1f, 4}))));
    EXPECT_TRUE(failsWith(load(mapOf("", guard({9, 1}, {11, 3}))), "horizontal or vertical"));
    EXPECT_TRUE(failsWith(load(mapOf("", guard({9, 1}, {9, 5}))), "leaves the map"));
    EXPECT_TRUE(failsWith(load(mapOf("", thing("guard", 9, 1))), "a polyline of two points"));
    EXPECT_TRUE(failsWith(load(mapOf("", thing("bolt", 99, 1))), "outside the map"));
    EXPECT_TRUE(failsWith(load(replaced(mapOf(""), R"(64, "height": 4)", R"(32, "height": 8)")),
                          "8 tiles high, and a level is 4"));
}

} // namespace
} // namespace droid_runner::test
