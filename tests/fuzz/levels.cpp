// Mishungerstanding's lists of levels.
#include "target.hpp"

#include <mishungerstanding/rules/flight.hpp>

namespace orrery::fuzz {
namespace {

using mishungerstanding::decodeLevels;

bool readLevelList(ByteSpan input) {
    const auto levels = decodeLevels(input, "a.ini");
    if (refusedByName(levels, "a.ini")) return false;
    ORRERY_PROMISE(!levels->empty());
    for (mishungerstanding::Level level : *levels) {
        level.name = "Again";
        const std::string line = concat("Again = kills ", level.kills, ", seconds ", level.seconds, ", asteroids ",
                                        level.asteroids, ", suns ", level.suns, ", pull ", level.pull);
        ORRERY_PROMISE(taken(decodeLevels(asBytes(line), "b.ini")) == std::vector{level});
    }

    // Starting takes a thousand times as long as reading, so only a level with this name is flown.
    static const RulesDescriptor rules = mishungerstanding::rules();
    if (levels->front().name == "Flown")
        autopilotRun(rules, {.level = 0, .customLevel = std::string{asText(input)}}, 3);
    return true;
}

Seeds levelListSeeds() {
    Seeds seeds = projectFiles("games/mishungerstanding/assets", "levels.ini");
    seeds.push_back(bytesOf("Flown = kills 1, asteroids 9, suns 0, pull 1000"));
    seeds.push_back(bytesOf("[mine]\r\n'a b': Seconds=5 KILLS:2 ; short\r\n"));
    return seeds;
}

const Registered levelsTarget{{"levels", readLevelList, levelListSeeds}};

} // namespace
} // namespace orrery::fuzz
