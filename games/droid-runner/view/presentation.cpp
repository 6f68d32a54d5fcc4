// What the engine's screens say and look like.
#include "presentation.hpp"

namespace droid_runner {

using namespace orrery;

Presentation presentation() {
    std::vector<std::string> names;
    for (int level = 1; level <= tuning::levels; ++level)
        names.push_back(loadLevel({.level = level}).value_or(Level{}).name);
    return {
        .title = "Droid Runner",
        .tagline = "One button, ten levels, one way out.",
        .theme = {.accent = colors::droid,
                  .onAccent = rgb(0x0a1c08),
                  .warning = colors::bolt,
                  .danger = colors::danger},
        .tips = {{"The exit", "The droid runs by itself. Get it to the green door."},
                 {"Crates", "Land on top of them. Running into one ends the run.", rgb(0xffa040)},
                 {"Guards", "Never touch one. The red dots show where it will go.", colors::danger},
                 {"Bolts", "Each scores 50. They mark a good line to take.", colors::bolt},
                 {"The shield", "For five seconds you pass through guards and crates. It turns red before it ends.",
                  colors::shield}},
        .levelNames = std::move(names),
        .demanding = true,
        .demoLevel = 3,
    };
}

Summary summaryOf(const Runner& rules, const World& world) {
    const bool won = rules.outcome == Outcome::won;
    const char* victory = rules.setup().level == tuning::levels ? "Free at last!" : "Escaped!";
    return {
        .headline = ShortText{won ? victory : "Scrapped"},
        .figures = {{{ShortText{"DISTANCE"}, ShortText{static_cast<int>(progressOf(rules, world) * 100), "%"}},
                     {ShortText{"BOLTS"}, ShortText{rules.bolts, "/", rules.level().bolts.size()}}}},
        .anchor = {won ? 0.12f : 0.85f, 0.4f}, // where the droid is not
    };
}

} // namespace droid_runner
