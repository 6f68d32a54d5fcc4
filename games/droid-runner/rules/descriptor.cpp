#include <droid-runner/rules/solver.hpp>

namespace droid_runner {

using namespace orrery;

RulesDescriptor rules() {
    return describe<Runner>({
        .name = "droid-runner",
        .version = 1,
        .levels = tuning::levels,
        .customLevels = true,
        .inputs = {.buttons = {{"jump", {Key::space, Key::up, Key::w, Key::mouseLeft, Key::touch, Key::padSouth}}}},
        .autopilot = RouteFollower{},
        .solve = [](const AnySimulation& start) { return proveFair(start.as<Runner>()); },
    });
}

} // namespace droid_runner
