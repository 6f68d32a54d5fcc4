// The part of App that starts runs, plays them and keeps their scores.
#include <orrery/app/app.hpp>

#include "debug_tools.hpp"

#include <orrery/app/seeds.hpp>
#include <orrery/sim/ranking.hpp>

#include <algorithm>
#include <ctime>

namespace orrery {
namespace {

// Counted from the end of a run.
constexpr float resultAfterSeconds = 0.4f; // so that a late press, meant for the game, does not skip the result
constexpr float autopilotGoesOnAfterSeconds = 2.5f;

constexpr std::string_view levelsWon = "levels-won";

} // namespace

void App::play(int level, std::optional<std::uint64_t> seed) {
    RunPlan plan{.setup = options_.plan.setup, .autopilot = options_.plan.autopilot};
    plan.setup.level = level;
    if (level > 0) plan.setup.customLevel.clear();
    if (options_.freshSeeds) plan.setup.seed = onTitle() ? freshSeed() : plan_.setup.seed;
    plan.setup.seed = seed.value_or(plan.setup.seed);
    startRun(std::move(plan), false);
}

void App::retry() {
    startRun(plan_, false);
}

void App::watch(Replay replay) {
    startRun({.setup = replay.setup, .replay = std::move(replay)}, false);
}

void App::race(Replay ghost) {
    startRun({.setup = ghost.setup, .ghost = std::move(ghost)}, false);
}

void App::showTitle() {
    if (!onTitle()) startDemo(game_.presentation.demoLevel);
    ui_.closeAll();
    open(Menu::title);
}

void App::startDemo(int level) {
    startRun(
        {.setup = {.seed = options_.plan.setup.seed, .level = level}, .autopilot = game_.rules.autopilot != nullptr},
        true);
}

void App::startRun(RunPlan plan, bool onTitle) {
    plan.device = habitat().handheld ? Device::phone : Device::desktop;
    Result<Run> next = Run::start(game_.rules, plan);
    keepScore();
    const Score* best =
        game_.presentation.seeds ? saves_.best(plan.setup.level, plan.setup.seed) : saves_.best(plan.setup.level);
    const bool alone = next && !onTitle && !plan.ghost && !plan.replay;
    if (game_.presentation.raceBest && alone && best != nullptr &&
        checkRanked(game_.rules, next->simulation().setup())) {
        RunPlan race = plan;
        race.ghost = saves_.replayOf(*best).value_or(Replay{});
        race.setup.seed = best->seed;
        if (Result<Run> raced = Run::start(game_.rules, race)) next = std::move(raced); // else it is run alone
    }
    if (!next) {
        warn(next.error().message);
        return;
    }
    run_ = std::move(*next);
    plan_ = std::move(plan);
    services_.onTitle = onTitle;
    held_ = false;
    if (!onTitle) ui_.closeAll();
    beginRun();
}

void App::replaceRun(RunPlan plan, Run run) {
    run_ = std::move(run);
    plan_ = std::move(plan);
    if (!onTitle()) ui_.closeAll();
    beginRun();
    scoreKept_ = true;
}

void App::step(const Input& input) {
    if (run_.over()) return;
    scoreKept_ = true;
    run_.step(input);
    view_->hearAny(run_.simulation());
    viewSeconds_ += tickSeconds;
    view_->updateAny(run_.simulation(), tickSeconds);
}

void App::beginRun() {
    services_.watching = plan_.autopilot || plan_.replay || onTitle();
    secondsSinceEnd_ = 0;
    scoreKept_ = false;
    rank_ = 0;
    online_.forgetRank();
    bindings_.forgetPresses();
    audio_.stopAll(Bus::effects);
    audio_.setPaused(Bus::effects, onTitle());
    view_->resetAny(run_.simulation());
    view_->hearAny(run_.simulation());
}

void App::runTicks() {
    const double elapsed = frameStart_ - std::exchange(lastTime_, frameStart_);
    debug_->update(static_cast<float>(elapsed));
    governQuality(elapsed);
    frameSeconds_ = options_.lockstep ? tickSeconds : static_cast<float>(std::min(elapsed, Clock::stallSeconds));
    if (held_) blend_ = 1;
    if (paused() || quit_) return;

    audio_.setPaused(Bus::effects, onTitle());
    const int due = options_.lockstep ? 1 : clock_.advance(elapsed);
    if (!options_.lockstep) frameSeconds_ = clock_.frameSeconds();
    for (int tick = 0; tick < due && !run_.over() && !paused(); ++tick) {
        if (run_.simulation().ticks() == options_.loseContextAt) loseContext();
        run_.step(bindings_.nextInput(), &workers_);
        view_->hearAny(run_.simulation());
    }
    blend_ = options_.lockstep || run_.over() ? 1 : clock_.blend();
    if (run_.over()) keepScore();
}

void App::afterRun() {
    secondsSinceEnd_ += frameSeconds_;
    const AnySimulation& simulation = run_.simulation();
    const int level = simulation.setup().level;
    const int nextLevel = simulation.outcome() == Outcome::won && level > 0 ? level % game_.rules.levels + 1 : level;
    const bool goesOn = secondsSinceEnd_ >= autopilotGoesOnAfterSeconds;

    if (options_.oneRun && (simulation.playing() || secondsSinceEnd_ >= options_.leaveAfterSeconds)) {
        quit();
    } else if (onTitle()) {
        if (goesOn) startDemo(nextLevel);
    } else if (ui_.top() == nullptr && secondsSinceEnd_ >= resultAfterSeconds) {
        open(Menu::result);
    } else if (plan_.autopilot && !options_.oneRun && goesOn) {
        play(nextLevel);
    }
}

void App::keepScore() {
    const AnySimulation& simulation = run_.simulation();
    if (std::exchange(scoreKept_, true) || !keepsScores_ || services_.watching || options_.lockstep ||
        !checkRanked(game_.rules, simulation.setup()))
        return;
    const bool won = simulation.outcome() == Outcome::won;
    if (won || simulation.score() > 0) {
        const Replay replay = run_.replay();
        rank_ = saves_.add(settings().playerName, replay, std::time(nullptr));
        online_.submit(settings().playerName, replay);
    }
    if (won) saves_.raise(levelsWon, simulation.setup().level);
}

Summary App::summary() const {
    return view_->summarizeAny(run_.simulation());
}

int App::levelsOpen() const {
    std::int64_t won = saves_.progress(levelsWon);
    for (const Score& score : saves_.scores()) { // which stand in where the progress file was damaged
        if (score.outcome == Outcome::won) won = std::max<std::int64_t>(won, score.level);
    }
    return static_cast<int>(std::min<std::int64_t>(won, game_.rules.levels - 1)) + 1;
}

} // namespace orrery
