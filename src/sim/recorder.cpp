#include <orrery/sim/recorder.hpp>

#include "checkpoints.hpp"

namespace orrery {

Recorder::Recorder(std::string game, const AnySimulation& simulation, Device device)
    : replay_{.game = std::move(game), .setup = simulation.setup(), .device = device}, history_(startHistory(replay_)) {
    ORRERY_ASSERT(simulation.ticks() == 0, "A recording starts before the first tick");
    constexpr std::uint32_t hour = 60 * 60 * ticksPerSecond;
    replay_.inputs.reserve(std::size_t{hour} * 4);
    replay_.checkpoints.reserve(checkpointCount(hour));
    replay_.checkpoints.push_back(checkpoint(history_, simulation));
}

void Recorder::record(const AnySimulation& simulation) {
    if (simulation.ticks() == replay_.inputs.ticks()) return;
    ORRERY_ASSERT(simulation.ticks() == replay_.inputs.ticks() + 1, "Recorder::record must be called after every step");
    replay_.inputs.append(simulation.lastInput());
    history_.add(simulation.lastInput());
    if (isWholeSecond(simulation.ticks())) replay_.checkpoints.push_back(checkpoint(history_, simulation));
}

Replay Recorder::replay(const AnySimulation& simulation) const {
    ORRERY_ASSERT(simulation.ticks() == replay_.inputs.ticks(), "Recorder::record must be called after every step");
    Replay replay = replay_;
    if (!isWholeSecond(simulation.ticks())) replay.checkpoints.push_back(checkpoint(history_, simulation));
    replay.end = RunSummary::of(simulation);
    return replay;
}

const Replay& Recorder::endInCrash(const Input* lastInput) {
    if (lastInput != nullptr) replay_.inputs.append(*lastInput);
    replay_.end = {.ticks = replay_.inputs.ticks()};
    replay_.crashed = true;
    return replay_;
}

} // namespace orrery
