#include <orrery/app/run.hpp>

namespace orrery {
namespace {

Device deviceOf(const RunPlan& plan) {
    if (plan.replay) return plan.replay->device;
    return plan.autopilot ? Device::autopilot : plan.device;
}

Result<Playback> startGhost(const RulesDescriptor& rules, const Replay& ghost, const Setup& setup) {
    Result<Playback> playback = Playback::start(rules, ghost);
    if (!playback) return fail("the ghost cannot run: ", playback.error().message);
    const Setup& own = ghost.setup;
    if (own.seed != setup.seed) return fail("the ghost ran with seed ", own.seed, ", not ", setup.seed);
    if (own.level != setup.level || own.customLevel != setup.customLevel) {
        return fail("the ghost ran on another level", own.level > 0 ? concat(": ", own.level) : "");
    }
    return playback;
}

} // namespace

Result<Run> Run::start(const RulesDescriptor& rules, const RunPlan& plan) {
    if (plan.autopilot && !rules.autopilot) return fail(rules.name, " has no autopilot");

    std::unique_ptr<AnySimulation> simulation;
    std::optional<Playback> watched;
    if (plan.replay) {
        Result<Playback> playback = Playback::start(rules, *plan.replay);
        if (!playback) return fail("the replay cannot run: ", playback.error().message);
        watched = std::move(*playback);
    } else {
        Result<std::unique_ptr<AnySimulation>> started = rules.start(plan.setup);
        if (!started) return fail(started.error());
        simulation = std::move(*started);
    }

    Run run{rules, plan, std::move(simulation), std::move(watched)};
    if (plan.ghost) {
        Result<Playback> ghost = startGhost(rules, *plan.ghost, run.simulation().setup());
        if (!ghost) return fail(ghost.error());
        run.ghost_ = std::move(*ghost);
    }
    return run;
}

Run::Run(const RulesDescriptor& rules, const RunPlan& plan, std::unique_ptr<AnySimulation> simulation,
         std::optional<Playback> watched)
    : simulation_(std::move(simulation)),
      watched_(std::move(watched)),
      autopilot_(plan.autopilot ? rules.autopilot : nullptr),
      recorder_(rules.name, this->simulation(), deviceOf(plan)),
      maxTicks_(plan.maxTicks) {}

bool Run::over() const {
    if (simulation().ticks() >= maxTicks_ || recorder_.full()) return true;
    return watched_ ? watched_->done() : !simulation_->playing();
}

void Run::step(const Input& player, Workers* workers) {
    if (over()) return;
    if (watched_) {
        watched_->step(workers);
    } else {
        input_ = autopilot_ ? autopilot_(*simulation_) : player;
        ticking_ = true;
        simulation_->step(input_, workers);
        ticking_ = false;
    }
    recorder_.record(simulation());
    if (ghost_) ghost_->step(workers);
}

} // namespace orrery
