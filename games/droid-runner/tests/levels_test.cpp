#include "course.hpp"

#include <orrery/sim/playback.hpp>

namespace droid_runner::test {
namespace {

const std::string folder = ORRERY_SOURCE "/games/droid-runner/";

/// Plays a route with each press at a tick of its window that `lateness` chooses.
template <class Function> Outcome follow(Simulation<Runner> sim, const Route& route, Function lateness) {
    for (const std::uint32_t window : route.windows) {
        const std::uint32_t press = window + lateness();
        while (sim.playing() && sim.ticks() < press) sim.step();
        sim.step(Input{}.hold(Button::jump));
    }
    while (sim.playing()) sim.step();
    return sim.outcome();
}

struct Levels : testing::TestWithParam<int> {
    Simulation<Runner> start = must(Simulation<Runner>::create({.level = GetParam()}));
};

INSTANTIATE_TEST_SUITE_P(Shipped, Levels, testing::Range(1, tuning::levels + 1), testing::PrintToStringParamName{});

TEST_P(Levels, TheAutopilotWinsAndWithNoInputTheDroidLoses) {
    EXPECT_EQ(follow(start, {}, [] { return 0u; }), Outcome::lost);
    Autopilot autopilot = rules().autopilot;
    while (start.playing()) start.step(autopilot(start));
    EXPECT_EQ(start.outcome(), Outcome::won);
    EXPECT_GE(start.rules().bolts, 0.9 * static_cast<double>(start.rules().level().bolts.size()));
}

TEST_P(Levels, EveryPressHasAWindowOfSevenTicks) {
    const Route route = findRoute(start, 7);
    ASSERT_TRUE(route.escapes);
    for (std::uint32_t late = 0; late < 7; ++late) EXPECT_EQ(follow(start, route, [&] { return late; }), Outcome::won);
    Random random{1};
    for (int i = 0; i < 10; ++i) EXPECT_EQ(follow(start, route, [&] { return random.below(2) * 6; }), Outcome::won);
}

TEST_P(Levels, CratesStandTwoHighAtMostAndTheRouteClimbsThemOneAtATime) {
    const Level& level = start.rules().level();
    for (const std::uint8_t stack : level.crates) EXPECT_TRUE(stack == 0 || stack == 1 || stack == 3);

    // A stack of two is reached from a crate beside it, or across a gap from another stack.
    for (int column = 0; column < level.columns(); ++column) {
        EXPECT_TRUE(!level.crateAt(column, 1) || level.crateAt(column - 1, 0) || level.crateAt(column - 2, 1) ||
                    level.crateAt(column - 3, 1))
            << column;
    }
}

TEST_P(Levels, ItsRecordedReplayVerifiesInEveryBuild) {
    const Replay replay = must(loadReplay(concat(folder, "tests/replays/level-", GetParam(), ".replay")));
    const Verdict verdict = must(verify(rules(), replay));
    EXPECT_TRUE(verdict.valid()) << verdict.mismatch.value_or(Mismatch{}).reason;
    EXPECT_EQ(verdict.run.outcome, Outcome::won);
    EXPECT_EQ(replay.setup.level, GetParam());
}

TEST(Ideas, ComeInOneAtATime) {
    const auto firstLevelWith = [](auto has) {
        int number = 1;
        while (!has(must(loadLevel({.level = number})))) ++number;
        return number;
    };
    const auto guards = [](auto is) {
        return [is](const Level& level) { return std::any_of(level.guards.begin(), level.guards.end(), is); };
    };
    EXPECT_EQ(
        firstLevelWith([](const Level& level) { return std::count(level.crates.begin(), level.crates.end(), 3) > 0; }),
        2);
    EXPECT_EQ(firstLevelWith(guards([](const Level::Guard& g) { return g.from.x != g.to.x; })), 3);
    EXPECT_EQ(firstLevelWith(guards([](const Level::Guard& g) { return g.from.y != g.to.y; })), 5);
    EXPECT_EQ(firstLevelWith([](const Level& level) { return !level.shields.empty(); }), 6);
}

TEST(Solver, NamesTheColumnWhereEveryPathEnds) {
    EXPECT_TRUE(
        failsWith(proveFair(Course{"......1.......2"}.sim), "cannot be finished: every path ends by column 14"));
    EXPECT_TRUE(proveFair(Course{"......1.....112"}.sim));
}

TEST(Solver, FindsThatAShieldIsTheOnlyWayThrough) {
    EXPECT_TRUE(proveFair(Course{"............4", thing("shield", 6, 1.9f)}.sim));
    EXPECT_TRUE(failsWith(proveFair(Course{"............4", thing("shield", 6, 2.4f)}.sim), "column 12"));
}

TEST(Solver, FindsJustTheWindowThatTryingEveryTickFinds) {
    const Course course{"", guard({10, 0.5f}, {10, 0.5f}) + "," + guard({10.8f, 0.5f}, {10.8f, 0.5f})};
    int window = 0;
    for (std::uint32_t tick = 90; tick < 130; ++tick) {
        window += follow(course.sim, {.windows = {tick}}, [] { return 0u; }) == Outcome::won ? 1 : 0;
    }
    ASSERT_TRUE(window > 0 && window < 7) << window;
    EXPECT_TRUE(findRoute(course.sim, window).escapes);
    EXPECT_FALSE(findRoute(course.sim, window + 1).escapes);
    EXPECT_TRUE(failsWith(proveFair(course.sim), "can be finished, but column 1"));
}

} // namespace
} // namespace droid_runner::test
