#include "protocol.hpp"

#include <orrery/core/parse.hpp>
#include <orrery/core/url.hpp>

#define JSON_NO_IO // streams would bring locales with them
#include <nlohmann/json.hpp>

#include <chrono>

namespace orrery {
namespace {

using Json = nlohmann::json;

constexpr std::size_t maxJsonBytes = mebibyte; // the answer to a request for a replay may be far larger
constexpr std::size_t rowsInPage = 50;
constexpr std::size_t maxRowsInPage = 100;

std::string scoresAt(std::string_view server) {
    return concat(server.substr(0, server.find_last_not_of('/') + 1), "/api/v1/scores");
}

Json jsonOf(const Result<HttpAnswer>& answer) {
    return answer && answer->body.size() <= maxJsonBytes ? Json::parse(answer->body, nullptr, false) : Json{};
}

std::int64_t numberIn(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_number_integer() ? found->get<std::int64_t>() : 0;
}

std::string textIn(const Json& object, const char* key) {
    constexpr std::size_t longest = 300;
    const auto found = object.find(key);
    return found != object.end() && found->is_string() ? printable(found->get<std::string>().substr(0, longest)) : "";
}

std::string faultIn(const Result<HttpAnswer>& answer) {
    if (!answer) return "no answer from the score server: " + answer.error().message;
    const std::string reason = textIn(jsonOf(answer), "error");
    return reason.empty() ? concat("the answer, of status ", answer->status, ", is not a score server's") : reason;
}

/// Such as 2026-12-25T13:05:00Z.
std::int64_t secondsOf(std::string_view date) {
    using namespace std::chrono;
    std::array<int, 6> parts{};
    const std::vector<std::string_view> words = split(date, "-T:Z");
    for (std::size_t i = 0; i < std::min(words.size(), parts.size()); ++i)
        parts[i] = static_cast<int>(std::clamp<std::int64_t>(parseInteger(words[i]).value_or(0), 0, 9999));
    const year_month_day day = year{parts[0]} / parts[1] / parts[2];
    return day.ok()
               ? (sys_days{day} + hours{parts[3]} + minutes{parts[4]} + seconds{parts[5]}).time_since_epoch().count()
               : 0;
}

} // namespace

HttpRequest submission(std::string_view server, std::string_view name, Bytes replay) {
    return {concat(scoresAt(server), "?name=", percentEncoded(name)), std::move(replay)};
}

Receipt readReceipt(const Result<HttpAnswer>& answer) {
    const int status = answer ? answer->status : 0;
    const Json json = jsonOf(answer);
    if ((status == 200 || status == 201) && numberIn(json, "id") > 0)
        return {status == 201 ? Receipt::Kind::added : Receipt::Kind::known, numberIn(json, "id"),
                numberIn(json, "score"), numberIn(json, "rank")};
    const bool refused = (status == 400 || status == 413 || status == 422) && !textIn(json, "error").empty();
    return {.kind = refused ? Receipt::Kind::refused : Receipt::Kind::later,
            .reason = faultIn(answer),
            .retryAfterSeconds = answer ? answer->retryAfterSeconds : 0};
}

HttpRequest boardRequest(std::string_view server, std::string_view game, int level, std::optional<std::uint64_t> seed,
                         std::string_view cursor) {
    return {concat(scoresAt(server), "?game=", percentEncoded(game), "&level=", level,
                   seed ? concat("&seed=", *seed) : "", "&limit=", rowsInPage,
                   cursor.empty() ? "" : "&cursor=", percentEncoded(cursor))};
}

void readBoard(const Result<HttpAnswer>& answer, OnlineScores::Board& board) {
    const Json json = jsonOf(answer);
    const auto rows = json.find("scores");
    if (rows == json.end() || !rows->is_array() || rows->size() > maxRowsInPage) {
        board.error = faultIn(answer);
        return;
    }
    for (const Json& row : *rows) {
        board.entries.push_back(
            {numberIn(row, "id"),
             {.name = textIn(row, "name"),
              .score = numberIn(row, "score"),
              .level = static_cast<int>(std::clamp<std::int64_t>(numberIn(row, "level"), 1, INT32_MAX)),
              .seed = static_cast<std::uint64_t>(numberIn(row, "seed")),
              .ticks = static_cast<std::uint32_t>(numberIn(row, "ticks")),
              .date = secondsOf(textIn(row, "date"))}});
    }
    board.next = textIn(json, "next");
}

HttpRequest replayRequest(std::string_view server, std::int64_t id) {
    return {.url = concat(scoresAt(server), "/", id, "/replay"), .maxAnswerBytes = Replay::maxBytes};
}

Result<Replay> readReplay(const Result<HttpAnswer>& answer) {
    if (!answer || answer->status != 200) return fail(faultIn(answer));
    return decodeReplay(asBytes(answer->body), "the server's replay");
}

} // namespace orrery
