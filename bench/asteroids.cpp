// One tick of Mishungerstanding in its level with the most suns, while the ship turns and fires. There is no peer.
#include "bench.hpp"

#include <mishungerstanding/rules/flight.hpp>

namespace bench {

using namespace orrery;

Result<Report> asteroids(std::vector<std::size_t> sizes) {
    using namespace mishungerstanding;
    if (sizes.empty()) sizes = {1000, 10000};
    const Input input = Input{}.hold(Button::fire).setAxis(Stick::yaw, 0.3f);
    Report report;
    for (const std::size_t count : sizes) {
        const auto started = rules().start(
            {.seed = 1,
             .level = 7,
             .options = {{"Asteroids", static_cast<int>(count)}, {"Invulnerable", 1}, {"LevelsEnabled", 0}}});
        if (!started) return fail(started.error());
        std::vector<double> milliseconds;
        for (int turn = 0; turn < 5; ++turn) sample([&] { (*started)->step(input); }, milliseconds);
        report.rows.push_back({"tick", count, "orrery", median(milliseconds)});
    }
    return report;
}

} // namespace bench
