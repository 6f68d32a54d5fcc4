#pragma once

#include <orrery/app/run.hpp>

#include <vector>

namespace orrery {

/// Any moment of a run, found by playing its inputs again. Nothing is kept while the run is played, so that costs
/// nothing; snapshots are taken here, on the way to the first moments that are asked for.
class Timeline {
public:
    /// `run` has followed `plan`. A replay's timeline goes on to its end.
    static Result<Timeline> of(const RulesDescriptor& rules, const RunPlan& plan, const Run& run);

    std::uint32_t ticks() const { return static_cast<std::uint32_t>(inputs_.size()); }

    /// The run after that many ticks; or sooner, where it ends or stops matching its replay.
    Run at(std::uint32_t tick);

    /// What follows that moment. Past the end, the last input is held, and the timeline grows.
    const Input& inputAfter(std::uint32_t tick);

private:
    static constexpr std::uint32_t mostSnapshots = 64;

    std::vector<Input> inputs_;
    std::vector<Run> snapshots_; ///< from tick 0, `spacing_` apart
    std::uint32_t spacing_ = ticksPerSecond;
};

} // namespace orrery
