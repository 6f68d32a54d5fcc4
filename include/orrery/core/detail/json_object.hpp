/// What commands print.
#pragma once

#include <orrery/core/text.hpp>

namespace orrery::detail {

/// Builds one JSON object, with its keys in the order given. Text is made `printable`.
class JsonObject {
public:
    JsonObject& text(std::string_view key, std::string_view value);

    /// `json` is a number, or is JSON already.
    JsonObject& value(std::string_view key, TextPiece json);

    std::string str() const { return concat("{", members_, "}"); }

private:
    std::string members_;
};

/// To standard output.
void printLine(std::string_view line);

} // namespace orrery::detail
