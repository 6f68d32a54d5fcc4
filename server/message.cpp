#include "message.hpp"

#include <orrery/core/detail/json_object.hpp>
#include <orrery/core/parse.hpp>

#include <charconv>

namespace orrery::scores {
namespace {

/// `plus` is what a + stands for.
std::optional<std::string> decoded(std::string_view text, char plus) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '%') {
            plain += text[i] == '+' ? plus : text[i];
            continue;
        }
        if (i + 2 >= text.size()) return std::nullopt;
        const char* digits = &text[i + 1];
        std::uint8_t byte = 0;
        if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) return std::nullopt;
        plain += static_cast<char>(byte);
        i += 2;
    }
    return plain;
}

} // namespace

Result<> Request::setTarget(std::string_view target) {
    const auto badEscape = [] { return fail("the address has a % that two hex digits do not follow"); };
    const std::size_t mark = std::min(target.find('?'), target.size());
    const std::optional<std::string> plainPath = decoded(target.substr(0, mark), '+');
    if (!plainPath) return badEscape();
    path = *plainPath;
    for (const std::string_view pair : split(target.substr(std::min(mark + 1, target.size())), "&")) {
        const std::size_t equals = std::min(pair.find('='), pair.size());
        const std::optional<std::string> key = decoded(pair.substr(0, equals), ' ');
        const std::optional<std::string> value = decoded(pair.substr(std::min(equals + 1, pair.size())), ' ');
        if (!key || !value) return badEscape();
        if (!query.emplace(*key, *value).second) return fail("\"", *key, "\" is given twice");
    }
    return {};
}

Response Response::error(int status, std::string_view message) {
    return {status, detail::JsonObject{}.text("error", message).str()};
}

Response Response::later(int status, std::string_view message, int seconds) {
    Response response = error(status, message);
    response.headers.emplace_back("Retry-After", concat(seconds));
    return response;
}

} // namespace orrery::scores
