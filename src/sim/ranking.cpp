#include <orrery/sim/ranking.hpp>

#include <algorithm>

namespace orrery {

Result<> checkRanked(const RulesInfo& rules, const Setup& setup) {
    if (setup.level <= 0) return fail("the run is unranked: it is on a custom level");
    for (const Option& option : setup.options) {
        const auto isStandard = [&](const OptionRange& range) {
            return range.name == option.name && range.standard == option.value;
        };
        if (std::none_of(rules.options.begin(), rules.options.end(), isStandard))
            return fail("the run is unranked: it sets ", option.name, " to ", option.value);
    }
    return {};
}

Result<> checkPlayerName(std::string_view name) {
    if (printable(name) != name) return fail("the name has a control character, or is not UTF-8");
    int characters = 0;
    for (std::string_view rest = trimmed(name); !rest.empty(); ++characters) {
        const char32_t character = takeCharacter(rest);
        if ((character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069))
            return fail("the name has a character that breaks the line or changes the direction of text");
    }
    if (characters < 1 || characters > maxPlayerNameCharacters)
        return fail("the name must have 1 to ", maxPlayerNameCharacters, " characters, not ", characters);
    return {};
}

} // namespace orrery
