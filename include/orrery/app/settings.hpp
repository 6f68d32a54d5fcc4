#pragma once

#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace orrery {

/// How a game is shown and heard. Nothing here affects play. docs/commands.md lists the keys.
struct Settings {
    static constexpr int maxSide = 16384;

    int width = 1280;
    int height = 720;
    int fullScreen = 0;
    int vsync = 1;
    int samples = 0; ///< 0 is 4, or 1 in a window that is drawn with no GPU
    int shadowMapSize = 2048;
    int culling = 1;
    int showColliders = 0;
    int volume = 100;

    /// The key's case does not matter. On failure nothing changes.
    Result<> set(std::string_view key, std::string_view value);
};

/// A whole number, or a switch: true, yes and on are 1, and false, no and off are 0.
Result<std::int32_t> parseSettingValue(std::string_view key, std::string_view value);

} // namespace orrery
