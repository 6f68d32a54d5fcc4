#include "api.hpp"

#include <orrery/core/detail/json_object.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/parse.hpp>
#include <orrery/sim/playback.hpp>
#include <orrery/sim/ranking.hpp>

#include <algorithm>
#include <ctime>

namespace orrery::scores {
namespace {

constexpr std::int64_t maxPage = 100;
constexpr std::array<std::string_view, 3> deviceNames{"desktop", "phone", "autopilot"};

/// Of this thread alone, so that a busy machine refuses no run that an idle one would take.
double cpuMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

std::string asDate(std::int64_t seconds) {
    const auto time = static_cast<std::time_t>(seconds);
    std::tm parts{};
    std::array<char, 32> text{};
    if (gmtime_r(&time, &parts) != nullptr) std::strftime(text.data(), text.size(), "%FT%TZ", &parts);
    return text.data();
}

/// An empty one counts as missing, as a form sends it.
std::string_view parameter(const Request& request, std::string_view key) {
    const auto found = request.query.find(key);
    return found != request.query.end() ? std::string_view{found->second} : "";
}

template <class Number>
Result<> readNumber(const Request& request, std::string_view key, std::int64_t min, std::int64_t max, Number& value) {
    const std::string_view text = parameter(request, key);
    if (text.empty()) return {};
    const std::optional<std::int64_t> number = parseInteger(text);
    if (!number || *number < min || *number > max)
        return fail(key, " must be a whole number from ", min, " to ", max, ", not \"", text, "\"");
    value = number.value_or(min);
    return {};
}

Result<Board> readBoard(const Request& request, const RulesDescriptor& rules) {
    Board board{.game = rules.name, .version = rules.version};
    Result<> read = readNumber(request, "level", 1, rules.levels, board.level);
    if (read) read = readNumber(request, "seed", 0, maxSeed, board.seed);
    if (read) read = readNumber(request, "version", 1, rules.version, board.version);
    if (read) read = readNumber(request, "limit", 1, INT64_MAX, board.limit);
    if (!read) return fail(read.error());
    board.limit = std::min(board.limit, maxPage);

    if (const std::string_view device = parameter(request, "device"); !device.empty()) {
        const std::optional<std::size_t> found = findName(device, deviceNames);
        if (!found) return fail("device must be ", listed(deviceNames), ", not \"", device, "\"");
        board.device = static_cast<Device>(*found);
    }
    if (const std::string_view cursor = parameter(request, "cursor"); !cursor.empty()) {
        const std::size_t mark = std::min(cursor.find('_'), cursor.size() - 1);
        const std::optional<std::int64_t> score = parseInteger(cursor.substr(0, mark));
        const std::optional<std::int64_t> id = parseInteger(cursor.substr(mark + 1));
        if (!score || !id) return fail(R"(cursor must be the "next" of a page, not ")", cursor, "\"");
        board.afterScore = *score;
        board.afterId = *id;
    }
    return board;
}

} // namespace

const RulesDescriptor* Api::find(std::string_view game) const {
    const auto found =
        std::find_if(games_.begin(), games_.end(), [&](const RulesDescriptor& rules) { return rules.name == game; });
    return found != games_.end() ? &*found : nullptr;
}

/// The cause is for the operator alone.
Response Api::databaseDown(const Error& error) {
    ++databaseFaults;
    if (const std::int64_t now = std::time(nullptr); lastComplaint_.exchange(now) != now) logError(error.message);
    return Response::later(503, "the database is not available", 5);
}

std::optional<Response> Api::refuseName(const Request& request) {
    const Result<> usable = checkPlayerName(parameter(request, "name"));
    if (!usable) return Response::error(400, usable.error().message);
    return std::nullopt;
}

std::optional<Response> Api::refuseRun(const Replay& replay) {
    const RulesDescriptor* rules = find(replay.game);
    if (rules == nullptr) return Response::error(422, concat("this server has no game \"", replay.game, "\""));
    if (replay.crashed) return Response::error(422, "the run is unranked: it ended in a crash");
    if (replay.setup.rulesVersion == 0) return Response::error(422, "the replay names no version of the rules");
    // Before the rules start: a custom level or an option could make even that slow.
    if (const Result<> ranked = checkRanked(*rules, replay.setup); !ranked)
        return Response::error(422, ranked.error().message);
    if (std::cmp_greater(replay.inputs.ticks(), options_.maxRunMinutes * 60 * ticksPerSecond))
        return Response::error(413, concat("the run is longer than the limit of ", options_.maxRunMinutes, " minutes"));

    const double deadline = cpuMilliseconds() + options_.verifyMilliseconds;
    Result<Playback> playback = Playback::start(*rules, replay);
    if (!playback) return Response::error(422, playback.error().message);
    while (!playback->done()) {
        if (cpuMilliseconds() > deadline)
            return Response::error(
                413, concat("the run takes longer to verify than the limit of ", options_.verifyMilliseconds, " ms"));
        for (int tick = 0; tick < ticksPerSecond; ++tick) playback->step();
    }
    ticksVerified += playback->simulation().ticks();
    if (const std::optional<Mismatch>& mismatch = playback->mismatch()) return Response::error(422, mismatch->reason);
    return std::nullopt;
}

Response Api::submit(const Request& request) {
    Result<Replay> replay = decodeReplay(asBytes(request.body), "the body");
    if (!replay) return Response::error(400, replay.error().message);
    replay->tickHashes.clear(); // they prove nothing more, and are dear to check
    if (std::optional<Response> refusal = refuseRun(*replay)) return std::move(*refusal);

    // The replay's score is now known to be the one that the rules compute.
    const std::string_view name = trimmed(parameter(request, "name"));
    const Result<Store::Added> added = store_.add(name, *replay, encodeReplay(*replay), std::time(nullptr));
    if (!added) return databaseDown(added.error());
    if (added->kind == Store::Added::Kind::removed)
        return Response::error(422, "this run has been removed from the board");
    const bool isNew = added->kind == Store::Added::Kind::added;
    if (isNew) {
        ++entriesAdded;
        logInfo(detail::JsonObject{}
                    .value("id", added->id)
                    .text("game", replay->game)
                    .value("score", added->score)
                    .text("name", name)
                    .str());
    }
    return {isNew ? 201 : 200,
            detail::JsonObject{}.value("id", added->id).value("score", added->score).value("rank", added->rank).str()};
}

Response Api::board(const Request& request) {
    const std::string_view game = parameter(request, "game");
    if (game.empty()) return Response::error(400, "say which game, with ?game=NAME");
    const RulesDescriptor* rules = find(game);
    if (rules == nullptr) return Response::error(404, concat("this server has no game \"", game, "\""));
    Result<Board> board = readBoard(request, *rules);
    if (!board) return Response::error(400, board.error().message);

    ++board->limit; // to learn whether there is more
    Result<std::vector<Entry>> entries = store_.list(*board);
    if (!entries) return databaseDown(entries.error());
    const bool more = std::ssize(*entries) == board->limit;
    if (more) entries->pop_back();

    std::string rows;
    for (const Entry& entry : *entries) {
        detail::JsonObject row;
        row.value("id", entry.id).text("name", entry.name).value("score", entry.score).value("seed", entry.seed);
        row.value("level", entry.level).text("device", deviceNames.at(static_cast<std::size_t>(entry.device)));
        rows += rows.empty() ? "" : ",";
        rows += row.text("date", asDate(entry.date)).value("ticks", entry.ticks).str();
    }
    const std::string next = more ? concat("\"", entries->back().score, "_", entries->back().id, "\"") : "null";
    return {200, detail::JsonObject{}.value("scores", concat("[", rows, "]")).value("next", next).str()};
}

Response Api::replay(std::int64_t id) {
    Result<std::string> bytes = store_.replayOf(id);
    if (!bytes) return databaseDown(bytes.error());
    if (bytes->empty()) return Response::error(404, concat("there is no entry ", id));
    return {200,
            std::move(*bytes),
            "application/octet-stream",
            {{"Content-Disposition", concat("attachment; filename=\"", id, ".replay\"")}}};
}

Response Api::games() const {
    std::string rows;
    for (const RulesDescriptor& rules : games_)
        rows += concat(rows.empty() ? "" : ",", detail::JsonObject{}
                                                    .text("name", rules.name)
                                                    .value("version", rules.version)
                                                    .value("levels", rules.levels)
                                                    .str());
    return {200, detail::JsonObject{}
                     .value("games", concat("[", rows, "]"))
                     .value("site", options_.site.empty() ? "false" : "true")
                     .str()};
}

Response Api::health() {
    const Result<> up = store_.ping();
    return up ? Response{200, R"({"status":"ok"})"} : databaseDown(up.error());
}

} // namespace orrery::scores
