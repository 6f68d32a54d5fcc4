// What each whole game costs, as its autopilot plays it through the orrery command.
#include "bench.hpp"
#include "child.hpp"

#include <orrery/core/parse.hpp>

#include <chrono>
#include <thread>

namespace bench {

using namespace orrery;

namespace {

using Words = std::vector<std::string>;

const std::map<std::string, Words> runs{{"droid-runner", {"--level", "10"}},
                                        {"tisado", {"--seed", "1"}},
                                        {"mishungerstanding", {"--seed", "1", "--level", "3"}},
                                        {"showroom", {}}};

Words commandFor(const std::string& game, const Words& flags) {
    Words command{ORRERY_BIN "/orrery", "play", game, "--autopilot"};
    for (const Words* more : {&runs.at(game), &flags}) command.insert(command.end(), more->begin(), more->end());
    return command;
}

std::optional<double> numberIn(std::string_view json, std::string_view name) {
    const std::size_t at = json.find(concat('"', name, "\":"));
    if (at == std::string_view::npos) return std::nullopt;
    json.remove_prefix(at + name.size() + 3);
    return parseNumber(json.substr(0, json.find_first_of(",}")));
}

/// Adds the rows SCENE-median and SCENE-p99.
Result<> timeFrames(Report& report, const std::string& game, const std::string& scene, Words flags, std::size_t ticks,
                    const Words& variables) {
    flags.insert(flags.end(), {"--headless", "--render", "--json", "--ticks", concat(ticks)});
    const std::string json = Child{commandFor(game, flags), variables}.readLine();
    for (const char* measure : {"median", "p99"}) {
        const std::optional<double> milliseconds = numberIn(json, measure);
        if (!milliseconds) return fail(game, " reported no frames");
        const auto calls = static_cast<std::size_t>(numberIn(json, "draw_calls").value_or(0));
        report.rows.push_back({concat(scene, "-", measure), ticks, game, *milliseconds, {{"draw_calls", calls}}});
    }
    return {};
}

std::size_t megabytesAfter(std::chrono::seconds time, const Words& command, const Words& variables) {
    const Child child{command, variables};
    std::this_thread::sleep_for(time);
    return child.peakBytes() / 1000000;
}

} // namespace

Result<Report> games(std::vector<std::size_t> sizes) { // NOLINT(performance-unnecessary-value-param): as the others
    using namespace std::chrono_literals;
    const std::size_t ticks = sizes.empty() ? 1200 : sizes[0];
    const Display display;
    const Home home;
    if (!display || !home) return fail("games needs a temporary folder, and an X display or Xvfb");
    const Words plain{home.variable(), "ALSOFT_DRIVERS=null"};
    const Words software{home.variable(), "LIBGL_ALWAYS_SOFTWARE=1"};
    const Words noDrawing{home.variable(), "LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_NOOP=1"};
    const Words low{"--size", "800x480", "--set", "Quality=low"};

    Report report;
    const std::size_t bare = megabytesAfter(2s, {ORRERY_BIN "/bench-bare-sdl"}, plain);
    for (const auto& [game, flags] : runs) {
        Report warmUp; // fills the driver's shader cache
        Result<> done = timeFrames(warmUp, game, "low", {"--size", "80x48", "--set", "Quality=low"}, ticks, software);
        if (done) done = timeFrames(report, game, "low", low, ticks, software);
        if (done) done = timeFrames(report, game, "own", {"--set", "Quality=high"}, ticks, noDrawing);
        if (!done) return fail(done.error());
        report.rows.back().counts.insert(
            {{"window_mb", megabytesAfter(15s, commandFor(game, {}), plain)}, {"bare_window_mb", bare}});
    }
    return report;
}

} // namespace bench
