// The time on the wall from launching a program to its first frame being on the screen.
#include "../bench.hpp"
#include "../child.hpp"

namespace bench {

using namespace orrery;

namespace {

struct Launch {
    const char* scene;
    const char* program;
    std::vector<std::string> command;
};

std::vector<Launch> launches() {
    const std::string example = ORRERY_BIN "/example-cubes";
    std::vector<Launch> all{{"cube", "orrery", {example}}, {"cube", "sdl", {ORRERY_BIN "/bench-bare-sdl"}}};
    for (const char* game : {"droid-runner", "tisado", "mishungerstanding", "showroom"})
        all.push_back({game, "orrery", {ORRERY_BIN "/orrery", "play", game}});
    return all;
}

Result<Report> timeLaunches(const Home& home) {
    const std::vector<Launch> all = launches();
    std::vector<std::vector<double>> times(all.size());
    // The first round fills the driver's shader cache, and does not count.
    for (int round = 0; round <= 7; ++round) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            const double before = wallMilliseconds();
            Child child{all[i].command, {"LD_PRELOAD=" ORRERY_FIRST_FRAME, "ALSOFT_DRIVERS=null", home.variable()}};
            if (child.readLine() != "shown") return fail(all[i].command[0], " showed no frame");
            if (round > 0) times[i].push_back(wallMilliseconds() - before);
        }
    }
    Report report;
    for (std::size_t i = 0; i < all.size(); ++i)
        report.rows.push_back({all[i].scene, 1, all[i].program, median(times[i])});
    return report;
}

} // namespace

Result<Report> startup(std::vector<std::size_t> sizes) { // NOLINT(performance-unnecessary-value-param): as the others
    if (!sizes.empty()) return fail("startup has no size, so it takes no --n");
    const Display display;
    const Home home;
    if (!display || !home) return fail("startup needs a temporary folder, and an X display or Xvfb");
    return timeLaunches(home);
}

} // namespace bench
