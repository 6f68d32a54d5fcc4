// The commands that print what a game has stored.
#include "choices.hpp"
#include "commands.hpp"
#include "report.hpp"

#include <orrery/core/log.hpp>
#include <orrery/platform/storage.hpp>

namespace orrery {
namespace {

std::string padded(std::string text, std::size_t width) {
    text.insert(0, width - std::min(width, text.size()), ' ');
    return text;
}

} // namespace

int settingsCommand(const Game& game, const WorldChoice& world, bool json) {
    const Result<Settings> settings = chooseSettings(game, world, true);
    if (!settings) {
        logError(settings.error().message);
        return exitFailed;
    }
    detail::JsonObject object;
    Ini file;
    for (const Setting& setting : settings->all()) {
        file.set(setting.name, setting.text());
        if (const bool* on = std::get_if<bool>(&setting.value)) {
            object.value(setting.name, *on ? "true" : "false");
        } else if (std::holds_alternative<int>(setting.value) || std::holds_alternative<float>(setting.value)) {
            object.value(setting.name, setting.text());
        } else {
            object.text(setting.name, setting.text());
        }
    }
    if (json) {
        detail::printLine(object.str());
        return exitDone;
    }
    if (const std::string path = settingsFileOf(game, world); !path.empty()) detail::printLine(concat("; ", path));
    for (const Ini::Line& line : file.lines()) detail::printLine(line.text);
    return exitDone;
}

int scoresCommand(const Game& game, bool json) {
    const Saves saves{UserFolders::of(game.rules.name).saves};
    std::string rows;
    if (!json)
        detail::printLine(saves.scores().empty() ? "There are no scores yet."
                                                 : "level  rank       score  date        name");
    for (const Score& score : saves.scores()) {
        const auto rank = &score - saves.scores(score.level).data() + 1;
        detail::JsonObject row;
        row.value("level", score.level)
            .value("rank", rank)
            .text("name", score.name)
            .value("score", score.score)
            .value("seed", score.seed);
        row.value("ticks", score.ticks)
            .text("outcome", nameOf(score.outcome))
            .text("date", score.day())
            .text("replay", saves.replayPath(score));
        rows += concat(rows.empty() ? "" : ",", row.str());
        if (!json)
            detail::printLine(concat(padded(concat(score.level), 5), padded(concat(rank), 6),
                                     padded(concat(score.score), 12), "  ", score.day().view(), "  ", score.name));
    }
    if (json)
        detail::printLine(
            detail::JsonObject{}.text("game", game.rules.name).value("scores", concat("[", rows, "]")).str());
    return exitDone;
}

} // namespace orrery
