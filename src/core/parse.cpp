#include <orrery/core/parse.hpp>

#include <orrery/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace orrery {
namespace {

constexpr std::string_view noBreakSpace = "\u00a0"; // which comes with text that is copied from a web page

std::string simplified(std::string_view name) {
    std::string letters;
    for (const char letter : name.substr(0, 256)) {
        if (letter == ' ' || letter == '-' || letter == '_') continue;
        letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        if (letters.ends_with(noBreakSpace)) letters.resize(letters.size() - noBreakSpace.size());
    }
    return letters;
}

/// Levenshtein's.
std::size_t distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

bool allDigits(std::string_view text) {
    return text.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace

std::optional<std::int64_t> parseInteger(std::string_view text) {
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
    return number;
}

// By hand, since strtod heeds the locale, and not every library has from_chars for doubles.
std::optional<double> parseNumber(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    std::optional<std::int64_t> exponent = 0;
    if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
        exponent = parseInteger(text.substr(e + (text.substr(e + 1).starts_with('+') ? 2 : 1)));
        text = text.substr(0, e);
    }
    const std::size_t point = std::min(text.find_first_of(".,"), text.size());
    const std::string_view whole = text.substr(0, point);
    const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
    const bool maybeThousands =
        text.find(',') != std::string_view::npos && fraction.size() == 3 && !whole.starts_with('0');
    if (!exponent || *exponent < -99 || *exponent > 99 || text.size() > 99 || maybeThousands || !allDigits(whole) ||
        !allDigits(fraction) || whole.size() + fraction.size() == 0)
        return std::nullopt;

    double digits = 0;
    for (const char digit : concat(whole, fraction)) digits = digits * 10 + (digit - '0');
    const std::int64_t shift = *exponent - std::ssize(fraction);
    double scale = 1;
    for (std::int64_t i = 0; i < std::abs(shift); ++i) scale *= 10;
    return (negative ? -1 : 1) * (shift < 0 ? digits / scale : digits * scale);
}

std::optional<bool> parseSwitch(std::string_view text) {
    const auto isOneOf = [&](auto... words) { return (equalIgnoringCase(text, words) || ...); };
    if (isOneOf("true", "yes", "on") || parseNumber(text) == 1) return true;
    if (isOneOf("false", "no", "off") || parseNumber(text) == 0) return false;
    return std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    const bool atSpaces = separators.find(' ') != std::string_view::npos;
    while (!text.empty()) {
        std::size_t end = 0;
        const auto atNoBreakSpace = [&] { return atSpaces && text.substr(end).starts_with(noBreakSpace); };
        while (end < text.size() && separators.find(text[end]) == std::string_view::npos && !atNoBreakSpace()) ++end;
        if (const std::string_view piece = trimmed(text.substr(0, end)); !piece.empty()) pieces.push_back(piece);
        text.remove_prefix(std::min(end + (atNoBreakSpace() ? noBreakSpace.size() : 1), text.size()));
    }
    return pieces;
}

std::optional<std::size_t> findName(std::string_view name, std::span<const std::string_view> names) {
    const std::string wanted = simplified(name);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (simplified(names[i]) == wanted) return i;
    }
    return std::nullopt;
}

std::string_view nearestName(std::string_view name, std::span<const std::string_view> names) {
    const std::string wanted = simplified(name);
    std::string_view nearest = names.front();
    std::size_t least = SIZE_MAX;
    for (const std::string_view candidate : names) {
        const std::size_t changes = distance(simplified(candidate), wanted);
        if (changes < least) nearest = candidate;
        least = std::min(least, changes);
    }
    return nearest;
}

std::string listed(std::span<const std::string_view> names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 < names.size() ? ", " : " or ";
        text += names[i];
    }
    return text;
}

} // namespace orrery
