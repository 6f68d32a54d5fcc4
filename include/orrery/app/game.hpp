#pragma once

#include <orrery/app/view.hpp>
#include <orrery/sim/descriptor.hpp>

#include <memory>
#include <span>
#include <string>
#include <utility>

namespace orrery {

/// Rules, joined to a view of them.
struct Game {
    RulesDescriptor rules;
    Presentation presentation;
    std::function<std::unique_ptr<AnyView>()> makeView;

    Settings defaultSettings() const {
        Settings settings = Settings::of(rules, presentation.settings);
        if (!presentation.scoreServer.empty()) settings.scoreServer = presentation.scoreServer;
        return settings;
    }
};

/// With no title, the game's name is its title.
template <class V> Game makeGame(RulesDescriptor rules) {
    Presentation presentation{.titleScreen = false};
    if constexpr (requires { V::presentation(); }) presentation = V::presentation();
    if (presentation.title.empty()) presentation.title = rules.name;
    return {std::move(rules), std::move(presentation),
            []() -> std::unique_ptr<AnyView> { return std::make_unique<V>(); }};
}

/// A further command for `runGames`, which reads its own arguments. The first is its name.
struct Tool {
    const char* name;
    const char* help;
    int (*run)(int argc, const char* const* argv);
};

/// The whole `main` of a program that is one game: it plays, or runs a command such as `verify`. Returns the exit
/// status.
int runGame(const Game& game, int argc, const char* const* argv);

/// The whole `main` of a program with several games, which its commands name. With none, it is a launcher.
int runGames(std::span<const Game> games, int argc, const char* const* argv, std::span<const Tool> tools = {});

} // namespace orrery

/// Writes a `main` that joins rules to a view. `info` is the game's name, or its `RulesInfo` in parentheses.
#define ORRERY_GAME(info, RulesType, ViewType)                                                                         \
    int main(int argc, char** argv) {                                                                                  \
        return ::orrery::runGame(::orrery::makeGame<ViewType>(::orrery::describe<RulesType>(info)), argc, argv);       \
    }
