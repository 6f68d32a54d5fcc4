#include "report.hpp"

#include <cstdio>

namespace orrery {
namespace {

/// `printable` leaves valid UTF-8 with no control characters, so only two characters need escaping.
std::string quoted(std::string_view text) {
    std::string json = "\"";
    for (const char letter : printable(text)) {
        if (letter == '"' || letter == '\\') json += '\\';
        json += letter;
    }
    return json + '"';
}

} // namespace

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
    return this->value(key, quoted(value));
}

JsonObject& JsonObject::value(std::string_view key, TextPiece json) {
    members_ += concat(members_.empty() ? "" : ",", quoted(key), ":", json.view());
    return *this;
}

JsonObject runAsJson(std::string_view game, const Setup& setup, const RunSummary& run) {
    JsonObject json;
    json.text("game", game).value("seed", setup.seed).value("level", setup.level);
    json.value("ticks", run.ticks)
        .value("score", run.score)
        .text("outcome", nameOf(run.outcome))
        .text("hash", toHex(run.hash));
    return json;
}

std::string runAsText(std::string_view game, const Setup& setup, const RunSummary& run) {
    return concat(game, ", seed ", setup.seed, setup.level > 0 ? concat(", level ", setup.level) : ", custom level",
                  ": ", nameOf(run.outcome), " at tick ", run.ticks, ", score ", run.score, ", hash ", toHex(run.hash));
}

void printLine(std::string_view line) {
    std::puts(printable(line).c_str());
}

} // namespace orrery
