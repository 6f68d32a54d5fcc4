// The Android app: the four games, behind the launcher.
#include <droid-runner/view/game.hpp>
#include <mishungerstanding/view/game.hpp>
#include <showroom/view/game.hpp>
#include <tisado/view/game.hpp>

#include <array>

int main(int argc, char** argv) {
    return orrery::runGames(
        std::array{tisado::game(), droid_runner::game(), mishungerstanding::game(), showroom::game()}, argc, argv);
}
