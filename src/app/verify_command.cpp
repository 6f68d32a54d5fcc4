#include "commands.hpp"
#include "report.hpp"

#include <orrery/core/log.hpp>
#include <orrery/sim/playback.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// Fills in `json` as far as it gets, and returns a line for a person.
Result<std::string> check(std::span<const Game> games, const std::string& path, detail::JsonObject& json) {
    const Result<Replay> replay = loadReplay(path);
    if (!replay) return fail(replay.error());
    const auto game =
        std::find_if(games.begin(), games.end(), [&](const Game& g) { return g.rules.name == replay->game; });
    if (game == games.end())
        return fail(path, ": it is a replay of \"", replay->game, "\", which this program does not have");

    const Result<Verdict> verdict = verify(game->rules, *replay);
    if (!verdict) return fail(path, ": ", verdict.error().message);
    json = runAsJson(replay->game, replay->setup, verdict->run);
    if (const std::optional<Mismatch>& mismatch = verdict->mismatch) {
        json.value("first_differing_tick", mismatch->tick);
        return fail(path, ": ", mismatch->reason);
    }
    return concat(path, replay->crashed ? " is of a crash that does not come again: " : " is valid: ",
                  runAsText(replay->game, replay->setup, verdict->run));
}

} // namespace

int verifyCommand(std::span<const Game> games, const std::string& path, bool json) {
    detail::JsonObject fields;
    const Result<std::string> checked = check(games, path, fields);
    fields.value("valid", checked ? "true" : "false");
    if (!checked) {
        fields.text("error", checked.error().message);
        logError(checked.error().message);
    }
    if (json) detail::printLine(fields.str());
    if (!json && checked) detail::printLine(*checked);
    return checked ? exitDone : exitFailed;
}

} // namespace orrery
