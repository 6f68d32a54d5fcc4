#pragma once

#include <orrery/sim/replay.hpp>

#include <string>
#include <string_view>

namespace orrery {

/// Builds one JSON object, with its keys in the order given.
class JsonObject {
public:
    JsonObject& text(std::string_view key, std::string_view value);

    /// `json` is a number, or is JSON already.
    JsonObject& value(std::string_view key, TextPiece json);

    std::string str() const { return concat("{", members_, "}"); }

private:
    std::string members_;
};

JsonObject runAsJson(std::string_view game, const Setup& setup, const RunSummary& run);
std::string runAsText(std::string_view game, const Setup& setup, const RunSummary& run);

/// To standard output.
void printLine(std::string_view line);

} // namespace orrery
