#pragma once

#include <orrery/core/device_event.hpp>
#include <orrery/core/result.hpp>

#include <string>
#include <variant>
#include <vector>

namespace orrery {

/// A named value. Its type is that of its default.
struct Setting {
    using Value = std::variant<bool, int, float, std::string, std::vector<Key>>;

    std::string name{};
    Value value{};
    double min = 0;   ///< of a number, or of the characters in a text
    double max = 100; ///< likewise

    std::string label{};                ///< on the settings screen; one with none is not shown there
    std::string alias{};                ///< another name that files may use
    std::vector<std::string> choices{}; ///< where there are any, a text must be one of them

    /// As a file has it.
    std::string text() const;

    /// On failure nothing changes.
    Result<> parse(std::string_view text);
};

} // namespace orrery
