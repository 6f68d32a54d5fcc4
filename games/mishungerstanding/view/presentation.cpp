#include "hud.hpp"
#include "palettes.hpp"
#include "space.hpp"

namespace mishungerstanding {

using namespace orrery;

Presentation presentation() {
    std::vector<std::string> levelNames;
    for (Level& level : shippedLevels()) levelNames.push_back(std::move(level.name));
    const FlareRange flares;
    return {
        .title = "Mishungerstanding",
        .tagline = "Outlive a black hole's hunger.",
        .theme = {.accent = rgb(0xffa648),
                  .onAccent = rgb(0x221002),
                  .panel = rgb(0x100c1e).faded(0.95f),
                  .control = rgb(0x2c2646)},
        .tips = {{"Energy", "It drains all the time, and each asteroid that you shoot refills it.", laserColor},
                 {"The laser",
                  "It fires once a second, and hits whatever its green spot is on. Hits in a row multiply the score."},
                 {"The hole", "It pulls at everything, and grows heavier as it feeds.", holeColor},
                 {"Danger", "To touch anything is death. A red sign marks what is about to hit you.", dangerColor}},
        .levelNames = std::move(levelNames),
        .settings = {{.name = "LenseFlareMinVal", .value = flares.min, .min = 0, .max = 1, .alias = "LensFlareMinVal"},
                     {.name = "LenseFlareMaxVal", .value = flares.max, .min = 0, .max = 1, .alias = "LensFlareMaxVal"}},
        .touchControls = {{{.kind = TouchControl::Kind::stick,
                            .input = static_cast<std::size_t>(Stick::roll),
                            .anchor = anchors::bottomLeft,
                            .offset = {130, -130},
                            .radius = 76},
                           {.kind = TouchControl::Kind::button, .label = "Fire"},
                           {.kind = TouchControl::Kind::drag, .radius = 130}}},
        .deferred = true,
        .demanding = true,
        .demoLevel = 3};
}

} // namespace mishungerstanding
