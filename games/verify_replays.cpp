// Verifies replays with nothing but the rules, as a score server does: verify-replays FILE...
#include <droid-runner/rules/runner.hpp>
#include <mishungerstanding/rules/flight.hpp>
#include <showroom/rules/drive.hpp>
#include <tisado/rules/ride.hpp>

#include <orrery/sim/playback.hpp>

#include <algorithm>
#include <cstdio>

using namespace orrery;

namespace {

Result<std::string> check(const std::string& path) {
    Result<Replay> replay = loadReplay(path);
    if (!replay) return fail(replay.error());
    const std::array games{droid_runner::rules(), tisado::rules(), mishungerstanding::rules(), showroom::rules()};
    const auto* game = std::find_if(games.data(), games.data() + games.size(),
                                    [&](const auto& rules) { return rules.name == replay->game; });
    if (game == games.data() + games.size()) return fail(path, ": there is no game \"", replay->game, "\"");
    const Result<Verdict> verdict = verify(*game, std::move(*replay));
    if (!verdict) return fail(path, ": ", verdict.error().message);
    if (const std::optional<Mismatch>& mismatch = verdict->mismatch) return fail(path, ": ", mismatch->reason);
    return concat(game->name, " ", verdict->run.ticks, " ", nameOf(verdict->run.outcome), " ", verdict->run.score, " ",
                  toHex(verdict->run.hash));
}

} // namespace

int main(int argc, char** argv) {
    for (const char* path : std::span{argv + 1, argv + argc}) {
        const Result<std::string> line = check(path);
        if (!line) {
            logError(line.error().message);
            return 1;
        }
        std::puts(line->c_str());
    }
    return argc > 1 ? 0 : 2;
}
