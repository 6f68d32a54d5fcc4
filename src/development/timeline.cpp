#include "timeline.hpp"

#include <algorithm>

namespace orrery {

Result<Timeline> Timeline::of(const RulesDescriptor& rules, const RunPlan& plan, const Run& run) {
    Result<Run> start = Run::start(rules, plan);
    if (!start) return fail(start.error());
    Timeline timeline;
    timeline.snapshots_.push_back(std::move(*start));
    const InputTrack track = plan.replay ? plan.replay->inputs : run.replay().inputs;
    for (InputTrack::Reader reader{track}; !reader.done();) timeline.inputs_.push_back(reader.next());
    timeline.spacing_ = std::max(timeline.spacing_, timeline.ticks() / mostSnapshots);
    return timeline;
}

Run Timeline::at(std::uint32_t tick) {
    tick = std::min(tick, ticks());
    Run run = snapshots_[std::min<std::size_t>(tick / spacing_, snapshots_.size() - 1)];
    while (run.simulation().ticks() < tick && !run.over()) {
        run.step(inputs_[run.simulation().ticks()]);
        if (run.simulation().ticks() == snapshots_.size() * spacing_) snapshots_.push_back(run);
    }
    return run;
}

const Input& Timeline::inputAfter(std::uint32_t tick) {
    if (tick >= ticks()) inputs_.resize(tick + 1, inputs_.empty() ? Input{} : Input{inputs_.back()});
    return inputs_[tick];
}

} // namespace orrery
