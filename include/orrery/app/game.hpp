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
    std::string title; ///< of the window
    std::unique_ptr<AnyView> (*makeView)() = nullptr;
};

/// With no title, the game's name is its title.
template <class V> Game makeGame(RulesDescriptor rules, std::string title = {}) {
    if (title.empty()) title = rules.name;
    return {std::move(rules), std::move(title), []() -> std::unique_ptr<AnyView> { return std::make_unique<V>(); }};
}

/// The whole `main` of a program that is one game: it plays, or runs `verify` or `solve`. Returns the exit status.
int runGame(const Game& game, int argc, const char* const* argv);

/// The whole `main` of a program with several games, which are named after `play` and `solve`.
int runGames(std::span<const Game> games, int argc, const char* const* argv);

} // namespace orrery

/// Writes a `main` that joins rules to a view. `info` is the game's name, or its `RulesInfo` in parentheses.
#define ORRERY_GAME(info, RulesType, ViewType)                                                                         \
    int main(int argc, char** argv) {                                                                                  \
        return ::orrery::runGame(::orrery::makeGame<ViewType>(::orrery::describe<RulesType>(info)), argc, argv);       \
    }
