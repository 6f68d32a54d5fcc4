#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/result.hpp>

#include <string>
#include <vector>

namespace mishungerstanding {

struct Level {
    std::string name{};
    int kills = 0; ///< a goal of 0 is none
    int seconds = 0;
    int asteroids = 120;
    int suns = 3;
    int pull = 100; ///< the hole's mass, in percent of the usual

    bool operator==(const Level&) const = default;
};

/// Reads lines such as `Undertow = kills 15, seconds 60, pull 240`. There is at least one, and each has a goal.
orrery::Result<std::vector<Level>> decodeLevels(orrery::ByteSpan bytes, std::string_view name);

/// Those of assets/levels.ini.
std::vector<Level> shippedLevels();

} // namespace mishungerstanding
