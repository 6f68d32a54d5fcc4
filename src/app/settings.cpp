#include <orrery/app/settings.hpp>

#include <array>
#include <utility>

namespace orrery {
namespace {

struct Entry {
    std::string_view key;
    int Settings::* field;
    int min;
    int max;
};

constexpr std::array entries{
    Entry{"Width", &Settings::width, 1, Settings::maxSide},
    Entry{"Height", &Settings::height, 1, Settings::maxSide},
    Entry{"FullScreen", &Settings::fullScreen, 0, 1},
    Entry{"VSync", &Settings::vsync, 0, 1},
    Entry{"Samples", &Settings::samples, 0, 16},
    Entry{"ShadowMapSize", &Settings::shadowMapSize, 0, 8192},
    Entry{"Culling", &Settings::culling, 0, 1},
    Entry{"ShowColliders", &Settings::showColliders, 0, 1},
    Entry{"Volume", &Settings::volume, 0, 100},
};

} // namespace

Result<std::int32_t> parseSettingValue(std::string_view key, std::string_view value) {
    const auto isOneOf = [&](auto... words) { return (equalIgnoringCase(value, words) || ...); };
    if (isOneOf("true", "yes", "on")) return 1;
    if (isOneOf("false", "no", "off")) return 0;

    const std::optional<std::int64_t> number = parseInteger(value);
    if (!number || !std::in_range<std::int32_t>(*number))
        return fail(key, " must be a whole number, on or off, not \"", value, "\"");
    return static_cast<std::int32_t>(*number);
}

Result<> Settings::set(std::string_view key, std::string_view value) {
    std::string known;
    for (const Entry& entry : entries) {
        known += concat(known.empty() ? "" : ", ", entry.key);
        if (!equalIgnoringCase(key, entry.key)) continue;

        const Result<std::int32_t> number = parseSettingValue(entry.key, value);
        if (!number) return fail(number.error());
        if (*number < entry.min || *number > entry.max) {
            return fail(entry.key, " must be from ", entry.min, " to ", entry.max, ", not ", *number);
        }
        this->*entry.field = *number;
        return {};
    }
    return fail("there is no setting \"", key, "\"; there are ", known);
}

} // namespace orrery
