// The `orrery` command: every game that ships with the engine, in one program.
#include "asset_commands.hpp"
#include "sound_command.hpp"
#include "view_command.hpp"

#include <droid-runner/view/game.hpp>
#include <mishungerstanding/view/game.hpp>
#include <showroom/view/game.hpp>
#include <tisado/view/game.hpp>

#include <array>

int main(int argc, char** argv) {
    const std::array games{droid_runner::game(), tisado::game(), mishungerstanding::game(), showroom::game()};
    const std::array tools{
        orrery::Tool{"inspect", "Load an asset fully, and describe it", orrery::inspectCommand},
        orrery::Tool{"pack", "Convert a folder of assets into one archive", orrery::packTool},
        orrery::Tool{"sound", "Synthesise an effect or a piece of music", orrery::soundCommand},
        orrery::Tool{"view", "Show a model, framed and lit, with its animations", orrery::viewCommand}};
    return orrery::runGames(games, argc, argv, tools);
}
