#include <orrery/core/detail/json_object.hpp>

#include <algorithm>
#include <cstdio>

namespace orrery::detail {
namespace {

/// `printable` leaves valid UTF-8 with no control characters, so only two characters need escaping.
void appendQuoted(std::string& json, std::string_view text) {
    const auto plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    json += '"';
    if (std::all_of(text.begin(), text.end(), plain)) {
        json += text;
    } else {
        for (const char letter : printable(text)) {
            if (letter == '"' || letter == '\\') json += '\\';
            json += letter;
        }
    }
    json += '"';
}

} // namespace

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
    appendQuoted(this->value(key, "").members_, value);
    return *this;
}

JsonObject& JsonObject::value(std::string_view key, TextPiece json) {
    if (!members_.empty()) members_ += ',';
    appendQuoted(members_, key);
    members_ += ':';
    members_ += json.view();
    return *this;
}

void printLine(std::string_view line) {
    std::puts(printable(line).c_str());
}

} // namespace orrery::detail
