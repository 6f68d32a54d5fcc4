#include "choices.hpp"

#include <orrery/core/log.hpp>

#include <algorithm>
#include <charconv>

namespace orrery {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

Result<> chooseLevel(const RulesInfo& rules, const std::string& level, Setup& setup) {
    int number = 0;
    const char* end = level.data() + level.size();
    if (const auto parsed = std::from_chars(level.data(), end, number); parsed.ptr == end && !level.empty()) {
        if (number < 1 || number > rules.levels)
            return fail(rules.name, " has no level ", level, ": its levels are 1 to ", rules.levels);
        setup.level = number;
        setup.customLevel.clear();
        return {};
    }
    const Result<Bytes> bytes = readFile(level, Replay::maxCustomLevelBytes);
    if (!bytes) return fail(bytes.error());
    setup.level = 0;
    setup.customLevel = asText(*bytes);
    setup.customLevelName = level;
    return {};
}

Result<> assign(const RulesInfo& rules, std::string_view assignment, Setup& setup, Settings& settings) {
    const std::size_t equals = assignment.find('=');
    const std::string_view key = trimmed(assignment.substr(0, equals));
    const std::string_view value = trimmed(assignment.substr(equals + 1));
    for (const OptionRange& option : rules.options) {
        if (!equalIgnoringCase(key, option.name)) continue;
        const Result<std::int32_t> number = parseSettingValue(option.name, value);
        if (!number) return fail(number.error());
        setup.options.push_back({option.name, *number});
        return {};
    }
    if (const Result<> set = settings.set(key, value); !set) logWarning(set.error().message);
    return {};
}

} // namespace

Result<> applyChoice(const RulesInfo& rules, const WorldChoice& choice, Setup& setup, Settings& settings) {
    setup.seed = choice.seed.value_or(setup.seed);
    Result<> applied = choice.level ? chooseLevel(rules, *choice.level, setup) : Result<>{};
    for (const std::string& assignment : choice.assignments) {
        if (applied) applied = assign(rules, assignment, setup, settings);
    }
    return applied;
}

} // namespace orrery
