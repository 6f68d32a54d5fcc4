#include <support/checks.hpp>

#include <orrery/app/run.hpp>
#include <orrery/orrery.hpp>
#include <orrery/sim/playback.hpp>

#include <csignal>
#include <filesystem>

namespace orrery::test {
namespace {

enum class Fault { none, assertion, badAddress, stack, abortInView };
Fault fault = Fault::none;

int dive(int depth) {
    std::array<volatile char, 4096> room{};
    return fault == Fault::stack ? dive(depth + 1) + room[static_cast<std::size_t>(depth) % room.size()] : 0;
}

/// Fails on the one press that its autopilot makes, in tick 120.
struct Fragile : Rules {
    void tick(World& world, const Input& input) override {
        score += random.between(0, 9);
        if (!input.pressed(Action::primary)) return;
        if (fault == Fault::assertion) world.get<Transform>({});
        if (fault == Fault::badAddress) std::raise(SIGSEGV);
        score += dive(0);
    }
};

struct FragileView : View<Fragile> {
    void hear(const Fragile& rules, const World&, const Events&) override {
        if (fault == Fault::abortInView && rules.ticks() == 120) std::abort();
    }
    void draw(const Fragile&, const World&, Frame&) override {}
};

struct Crashes : testing::TestWithParam<Fault> {
    Scratch home;
    Game game = makeGame<FragileView>(describe<Fragile>({
        .name = "fragile",
        .autopilot = [](const AnySimulation& now) { return Input{}.hold(Action::primary, now.ticks() == 119); },
    }));

    int play() const {
        setenv("ORRERY_HOME", home.folder().c_str(), 1); // NOLINT(concurrency-mt-unsafe): there is one thread
        const std::array words{"fragile", "--headless", "--autopilot", "--seed", "5",
                               "--ticks", "200",        "--size",      "16x16",  "--render"};
        return runGame(game, fault == Fault::abortInView ? 10 : 7, words.data());
    }
};

TEST_P(Crashes, LeaveAReplayThatCrashesAgainUntilTheFaultIsMended) {
    fault = GetParam();
    EXPECT_DEATH(play(), "crashed: to report it, attach .*/fragile/crashes/crash-.*replay");
    const Replay replay =
        must(loadReplay(std::filesystem::directory_iterator { home.path("fragile/crashes") } -> path()));
    EXPECT_TRUE(replay.crashed);
    EXPECT_EQ(replay.setup.seed, 5);
    EXPECT_EQ(replay.inputs.ticks(), 120);
    if (fault != Fault::abortInView) {
        EXPECT_DEATH(static_cast<void>(verify(game.rules, replay)), "");
    }

    fault = Fault::none;
    const Verdict verdict = must(verify(game.rules, replay));
    EXPECT_TRUE(verdict.valid());
    EXPECT_EQ(verdict.run.ticks, 120);

    Replay otherSeed = replay;
    ++otherSeed.setup.seed;
    EXPECT_FALSE(must(verify(game.rules, otherSeed)).valid());
}

INSTANTIATE_TEST_SUITE_P(Each, Crashes,
                         testing::Values(Fault::assertion, Fault::badAddress, Fault::stack, Fault::abortInView));

using NoCrash = Crashes;

TEST_F(NoCrash, LeavesNothing) {
    EXPECT_EQ(play(), 0);
    EXPECT_TRUE(std::filesystem::is_empty(home.folder()));
}

} // namespace
} // namespace orrery::test
