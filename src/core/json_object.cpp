#include <orrery/core/json_object.hpp>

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

void printLine(std::string_view line) {
    std::puts(printable(line).c_str());
}

} // namespace orrery
