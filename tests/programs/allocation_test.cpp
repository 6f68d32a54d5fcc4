#include <support/allocations.hpp>
#include <support/checks.hpp>
#include <support/scripted_platform.hpp>

#include <droid-runner/view/game.hpp>
#include <mishungerstanding/view/game.hpp>
#include <showroom/view/game.hpp>
#include <tisado/view/game.hpp>

#include <orrery/app/app.hpp>

namespace orrery::test {
namespace {

TEST(Allocations, TheCounterSeesNewAndMalloc) {
    const AllocationCounter allocations;
    void* volatile block = std::malloc(8);
    std::free(block);
    const std::string text = concat("more letters than a small string holds");
    EXPECT_EQ(allocations.count(), 2) << text;
}

struct SteadyPlay : testing::Test {
    Game game = droid_runner::game();
    ScriptedPlatform platform{{32, 18}};

    /// From the first tick, which is when the autopilot makes its plan, to a second after the run's end. Ticks, sound,
    /// the recording, the ghost and every frame's drawing, the pause and the result are all counted; the one frame in
    /// which a player's score is saved is not. In all that time no shader may be compiled, and no image uploaded.
    std::size_t allocationsOver(const RunPlan& plan, Outcome outcome) {
        Settings settings = game.defaultSettings();
        settings.quality = "low";
        settings.shadowMapSize = 32;
        const auto app = must(App::start(game, platform, {.plan = plan, .settings = settings},
                                         must(orrery::Run::start(game.rules, plan))));
        must(app->audio().openLoopback());
        const auto frame = [&] {
            platform.pass(4. / 60);
            EXPECT_TRUE(app->frame());
        };
        frame();

        const std::size_t loads = ScriptedPlatform::glLoads();
        EXPECT_GT(loads, 10);
        std::size_t forTheScore = 0;
        const AllocationCounter allocations;
        for (int number = 0; !app->run().over(); ++number) {
            if (number == 3) platform.tap(Key::escape);
            if (number == 5 || number == 8) platform.tap(Key::space);
            const std::size_t before = allocations.count();
            frame();
            if (app->rank() > 0) forTheScore = allocations.count() - before;
        }
        for (int i = 0; i < 15; ++i) frame();
        const std::size_t count = allocations.count() - forTheScore;
        EXPECT_EQ(app->run().simulation().outcome(), outcome);
        EXPECT_EQ(ScriptedPlatform::glLoads(), loads);
        return count;
    }
};

TEST_F(SteadyPlay, AWholeLevelWithEverythingInItAllocatesNothing) {
    EXPECT_EQ(allocationsOver({.setup = {.level = 10}, .autopilot = true}, Outcome::won), 0);
}

TEST_F(SteadyPlay, ALapOfShowroomAllocatesNothing) {
    game = showroom::game();
    EXPECT_EQ(allocationsOver({.autopilot = true}, Outcome::won), 0);
}

TEST_F(SteadyPlay, TisadoAllocatesNothingThroughNewSegmentsLevelsAndPowersOrACrash) {
    game = tisado::game();
    EXPECT_EQ(allocationsOver({.setup = {.seed = 1}, .autopilot = true, .maxTicks = 1800}, Outcome::playing), 0);
    orrery::Run bot = must(orrery::Run::start(game.rules, {.autopilot = true, .maxTicks = 900}));
    while (!bot.over()) bot.step({});
    EXPECT_EQ(allocationsOver({.ghost = bot.replay()}, Outcome::lost), 0);
}

TEST_F(SteadyPlay, MishungerstandingAllocatesNothingThroughKillsNewAsteroidsOrACrash) {
    game = mishungerstanding::game();
    EXPECT_EQ(allocationsOver({.setup = {.seed = 1, .level = 2}, .autopilot = true}, Outcome::won), 0);
    EXPECT_EQ(allocationsOver({.setup = {.seed = 1, .level = 6}}, Outcome::lost), 0);
}

TEST_F(SteadyPlay, APlayerWhoRacesAGhostAndCrashesAllocatesNothing) {
    orrery::Run bot = must(orrery::Run::start(game.rules, {.autopilot = true}));
    while (!bot.over()) bot.step({});
    EXPECT_EQ(allocationsOver({.ghost = bot.replay()}, Outcome::lost), 0);
}

} // namespace
} // namespace orrery::test
