#pragma once

#include <support/checks.hpp>

#include <orrery/core/log.hpp>
#include <orrery/sim/playback.hpp>
#include <orrery/sim/recorder.hpp>

#include <algorithm>

namespace orrery::test {

/// Plays as no person would: it mashes, holds for seconds, slams the sticks to their ends, and lets the autopilot take
/// over now and then. It uses all that a replay from a stranger may hold.
class Masher {
public:
    Masher(const RulesInfo& rules, Autopilot pilot, std::uint64_t seed)
        : rules_(&rules), pilot_(std::move(pilot)), random_(seed), piloted_(pilot_ ? 0.9f * random_.unit() : 0) {}

    Input next(const AnySimulation& simulation) {
        if (--ticksLeft_ <= 0) change();
        return piloting_ ? pilot_(simulation) : input_;
    }

private:
    void change() {
        piloting_ = random_.chance(piloted_);
        const int longest = 1 << random_.between(0, 7);
        ticksLeft_ = random_.between(1, piloting_ ? 240 : longest);
        for (std::size_t i = 0; i < rules_->inputs.buttons.size(); ++i) input_.hold(i, random_.chance(0.4f));
        for (std::size_t i = 0; i < rules_->inputs.axes.size(); ++i) {
            const float value = random_.between(-1.5f, 1.5f);
            input_.setAxis(i, random_.chance(0.2f) ? 0 : value);
        }
    }

    const RulesInfo* rules_;
    Autopilot pilot_;
    Random random_;
    float piloted_;
    bool piloting_ = false;
    int ticksLeft_ = 0;
    Input input_;
};

inline bool isFinite(Vec3 v) {
    return std::isfinite(v.x + v.y + v.z);
}

inline bool isSound(const Transform& transform) {
    return isFinite(transform.position) && isFinite(transform.scale) &&
           std::abs(glm::length(transform.rotation) - 1) < 1e-3f;
}

/// Any seed and level; in one run of three, any options too. A count of things is kept under a thousand, for speed.
inline Setup randomSetup(const RulesInfo& rules, Random& random) {
    const std::uint64_t high = random.next();
    Setup setup{.seed = (high << 32 | random.next()) & maxSeed};
    if (random.chance(0.1f)) setup.seed = random.chance(0.5f) ? 0 : maxSeed;
    setup.level = random.between(1, rules.levels);
    if (!random.chance(0.33f)) return setup;
    for (const OptionRange& option : rules.options)
        setup.options.push_back({option.name, random.between(option.min, std::min(option.max, 999))});
    return setup;
}

struct RandomPlay {
    int won = 0;
    int lost = 0;
    std::uint32_t longestTicks = 0;
};

/// Plays random inputs: a million ticks in the full check, and `quickTicks` otherwise. `check(before, simulation)`
/// asserts the game's invariants after each tick, where `before` is its rules a tick ago. A run that is lost mostly
/// goes back a second or two and tries again, so that the ends of levels are reached. Each run's replay must verify.
template <class R, class Check>
RandomPlay playAtRandom(const RulesDescriptor& rules, const Autopilot& pilot, int quickTicks, Check check) {
    RandomPlay tally;
    Random random{1};
    for (int ticksLeft = fullCheck() ? 1000000 : quickTicks; ticksLeft > 0 && !testing::Test::HasFailure();) {
        const Setup setup = randomSetup(rules, random);
        struct Played {
            Simulation<R> simulation;
            Recorder recorder;
        };
        const std::unique_ptr<AnySimulation> started = must(rules.start(setup));
        Played now{started->as<R>(), {rules.name, *started}};
        std::array<Played, 2> earlier{now, now};
        Masher masher{rules, pilot, random.next()};
        int lives = random.chance(0.5f) ? 0 : 200;

        for (int ticks = 0; now.simulation.playing() && ticks < 20000 && ticksLeft > 0; ++ticks, --ticksLeft) {
            const R before = now.simulation.rules();
            now.simulation.step(masher.next(now.simulation));
            now.recorder.record(now.simulation);
            now.simulation.world().each([](const Transform& transform) { EXPECT_TRUE(isSound(transform)); });
            EXPECT_GE(now.simulation.score(), before.score);
            check(before, now.simulation);
            if (testing::Test::HasFailure()) {
                ADD_FAILURE() << "seed " << setup.seed << ", level " << setup.level << ", tick "
                              << now.simulation.ticks();
                break;
            }
            if (now.simulation.outcome() == Outcome::lost && lives-- > 0) {
                now = earlier[1] = earlier[0];
            } else if (now.simulation.ticks() % 60 == 0) {
                earlier[0] = std::exchange(earlier[1], now);
            }
        }

        const Bytes file = encodeReplay(now.recorder.replay(now.simulation));
        EXPECT_EQ(must(verify(rules, must(decodeReplay(file, "random")))).run, RunSummary::of(now.simulation));
        tally.won += now.simulation.outcome() == Outcome::won ? 1 : 0;
        tally.lost += now.simulation.outcome() == Outcome::lost ? 1 : 0;
        tally.longestTicks = std::max(tally.longestTicks, now.simulation.ticks());
    }
    logInfo(rules.name, ": ", tally.won, " won, ", tally.lost, " lost; the longest had ", tally.longestTicks, " ticks");
    return tally;
}

} // namespace orrery::test
