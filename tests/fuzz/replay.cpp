#include "target.hpp"

#include <droid-runner/rules/runner.hpp>
#include <mishungerstanding/rules/flight.hpp>
#include <showroom/rules/drive.hpp>
#include <tisado/rules/ride.hpp>

#include <orrery/sim/playback.hpp>

namespace orrery::fuzz {
namespace {

constexpr std::uint32_t replayedTicks = 70; // past the first checkpoint after the start

const std::vector<RulesDescriptor>& replayedGames() {
    static const std::vector games{droid_runner::rules(), mishungerstanding::rules(), showroom::rules(),
                                   tisado::rules()};
    return games;
}

void playReplay(const RulesDescriptor& rules, const Replay& replay) {
    Result<Playback> playback = Playback::start(rules, replay);
    if (!playback) return;
    while (!playback->done() && playback->simulation().ticks() < replayedTicks) playback->step();

    // Its hashes stop nearly every changed replay at once, so this mark has one played whatever they say.
    if (replay.device != Device::phone) return;
    const Replay honest = taken(rerecorded(rules, replay, replayedTicks));
    const Verdict verdict = taken(verify(rules, taken(decodeReplay(encodeReplay(honest), "b.replay"))));
    ORRERY_PROMISE(verdict.valid() && verdict.run == honest.end);
}

bool readReplayFile(ByteSpan input) {
    const Result<Replay> replay = decodeReplay(input, "a.replay");
    if (refusedByName(replay, "a.replay")) return false;
    ORRERY_PROMISE(asText(encodeReplay(*replay)) == asText(input)); // a run has one encoding
    for (const RulesDescriptor& rules : replayedGames()) playReplay(rules, *replay);
    return true;
}

Seeds replaySeeds() {
    Seeds seeds = projectFiles("tests/replays", ".replay");
    const auto add = [&](const RulesDescriptor& rules, const Setup& setup) {
        Replay replay = autopilotRun(rules, setup, replayedTicks);
        seeds.push_back(encodeReplay(withTickHashes(rules, replay)));
        replay.device = Device::phone;
        seeds.push_back(encodeReplay(replay));
        replay.game = "other";
        replay.crashed = true;
        replay.end = {replay.end.ticks};
        seeds.push_back(encodeReplay(replay));
    };
    const std::vector<RulesDescriptor>& games = replayedGames();
    for (const RulesDescriptor& rules : games) add(rules, {.seed = 5});
    const Bytes map = projectFiles("games/droid-runner/assets", "level-02.tmj").front();
    add(games[0], {.level = 0, .customLevel = std::string{asText(map)}});
    add(games[1], {.level = 0, .customLevel = "Mine = kills 2, asteroids 5", .options = {{"LiveTimeSec", 1}}});
    return seeds;
}

const Registered replayTarget{{"replay", readReplayFile, replaySeeds}};

} // namespace
} // namespace orrery::fuzz
