// The `orrery` command: every game that ships with the engine, in one program.
#include <droid-runner/view/game.hpp>

#include <array>

int main(int argc, char** argv) {
    const std::array games{droid_runner::game()};
    return orrery::runGames(games, argc, argv);
}
