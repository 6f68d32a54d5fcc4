// Verifies replays with nothing but the rules, as a score server does: droid-runner-verify FILE...
#include <droid-runner/rules/runner.hpp>

#include <orrery/sim/playback.hpp>

#include <cstdio>

using namespace orrery;

namespace {

Result<std::string> check(const std::string& path) {
    Result<Replay> replay = loadReplay(path);
    if (!replay) return fail(replay.error());
    const Result<Verdict> verdict = verify(droid_runner::rules(), std::move(*replay));
    if (!verdict) return fail(path, ": ", verdict.error().message);
    if (const std::optional<Mismatch>& mismatch = verdict->mismatch) return fail(path, ": ", mismatch->reason);
    return concat(nameOf(verdict->run.outcome), " ", verdict->run.score, " ", toHex(verdict->run.hash));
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
