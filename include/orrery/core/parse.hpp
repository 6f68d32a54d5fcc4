/// Reads what people type. None of it depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// Plain decimal digits, with a minus sign or none, and nothing else.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// Such as 12, +0.5, 0,5 or 1e-3. It refuses "1,280", which is one number in some countries and another elsewhere.
std::optional<double> parseNumber(std::string_view text);

/// 1, true, yes or on; or 0, false, no or off; in any letter case.
std::optional<bool> parseSwitch(std::string_view text);

/// The pieces between any of the separators, trimmed, with the empty ones left out.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The position of `name` among `names`, ignoring letter case, spaces, hyphens and underscores.
std::optional<std::size_t> findName(std::string_view name, std::span<const std::string_view> names);

/// The one that takes the fewest changes to turn into `name`, for "did you mean". There is at least one.
std::string_view nearestName(std::string_view name, std::span<const std::string_view> names);

/// Such as "a, b or c".
std::string listed(std::span<const std::string_view> names);

} // namespace orrery
