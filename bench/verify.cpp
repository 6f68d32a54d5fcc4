// What it costs to check a score: Tisado's autopilot plays, and its replay is read and verified. There is no peer.
#include "bench.hpp"

#include <tisado/rules/ride.hpp>

#include <orrery/sim/playback.hpp>
#include <orrery/sim/recorder.hpp>

namespace bench {

using namespace orrery;

Result<Report> verify(std::vector<std::size_t> sizes) {
    if (sizes.empty()) sizes = {std::size_t{10} * 60 * ticksPerSecond};
    const RulesDescriptor rules = tisado::rules();
    Report report;
    for (const std::size_t ticks : sizes) {
        const auto started = rules.start({.seed = 1});
        if (!started) return fail(started.error());
        AnySimulation& simulation = **started;
        Recorder recorder{rules.name, simulation};
        while (simulation.playing() && simulation.ticks() < ticks && !recorder.full()) {
            simulation.step(tisado::autopilot(simulation));
            recorder.record(simulation);
        }
        if (simulation.ticks() < ticks) return fail("the run ended at tick ", simulation.ticks());

        const Bytes file = encodeReplay(recorder.replay(simulation));
        bool valid = true;
        std::vector<double> milliseconds;
        sample(
            [&] {
                Result<Replay> replay = decodeReplay(file, "the replay");
                const Result<Verdict> verdict =
                    replay ? orrery::verify(rules, std::move(*replay)) : fail(replay.error());
                valid = valid && verdict && verdict->valid();
            },
            milliseconds);
        if (!valid) return fail("the replay does not verify");
        report.rows.push_back({"tisado", ticks, "orrery", median(milliseconds)});
    }
    return report;
}

} // namespace bench
