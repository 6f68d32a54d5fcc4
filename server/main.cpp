#include <droid-runner/rules/runner.hpp>
#include <mishungerstanding/rules/flight.hpp>
#include <showroom/rules/drive.hpp>
#include <tisado/rules/ride.hpp>

#include <orrery/score_server.hpp>

int main(int argc, char** argv) {
    const std::array games{tisado::rules(), mishungerstanding::rules(), droid_runner::rules(), showroom::rules()};
    return orrery::serveScores(games, argc, argv);
}
