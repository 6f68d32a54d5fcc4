#include "swarm.hpp"

#include "../bench.hpp"
#include "../child.hpp"

#include <orrery/core/log.hpp>
#include <orrery/core/random.hpp>

#include <algorithm>
#include <cstdlib>

#include <sys/wait.h>
#include <unistd.h>

namespace bench {

using namespace orrery;

namespace {

/// One row of the report.
struct Trial {
    const char* scene;
    std::size_t n;
    std::string_view program;
    std::function<MadeSwarm(const std::vector<Cube>&)> make;
    double (*clock)() = cpuMilliseconds;
};

auto orreryAt(SwarmScene scene, std::size_t threads = 1) {
    return [=](const std::vector<Cube>& cubes) { return orrerySwarm(cubes, scene, threads); };
}

/// The programs that draw the plain swarm, Orrery first.
void addPlain(std::size_t n, bool withPeers, std::vector<Trial>& trials) {
    trials.push_back({"moving", n, "orrery", orreryAt(SwarmScene::moving)});
    trials.push_back({"moving", n, "floor", floorSwarm});
    if (!withPeers) return;
#ifdef ORRERY_HAS_OSG
    trials.push_back({"moving", n, "osg", osgSwarm});
#endif
#ifdef ORRERY_HAS_OGRE
    trials.push_back({"moving", n, "ogre", ogreSwarm});
#endif
}

void addOthers(std::size_t n, std::vector<Trial>& trials) {
    trials.push_back({"still", n, "orrery", orreryAt(SwarmScene::still)});
    trials.push_back({"still-panning", n, "orrery", orreryAt(SwarmScene::panning)});
    trials.push_back({"chains", n, "orrery", orreryAt(SwarmScene::chains)});
    trials.push_back({"meshes", n, "orrery", orreryAt(SwarmScene::meshes)});
    trials.push_back({"wall-1-thread", n, "orrery", orreryAt(SwarmScene::moving), wallMilliseconds});
    trials.push_back({"wall-2-threads", n, "orrery", orreryAt(SwarmScene::moving, 2), wallMilliseconds});
}

/// The peers take most of a second for a frame of a million, so they do that only when it is asked for.
std::vector<Trial> trialsFor(const std::vector<std::size_t>& sizes) {
    std::vector<Trial> trials;
    const std::vector<std::size_t> usual{1000, 10000, 100000, 1000000};
    for (const std::size_t n : sizes.empty() ? usual : sizes) {
        addPlain(n, !sizes.empty() || n <= 100000, trials);
        addOthers(n, trials);
    }
    return trials;
}

std::vector<Cube> makeCubes(std::size_t n) {
    Random random{1};
    std::vector<Cube> cubes(n);
    for (Cube& cube : cubes) {
        cube = {random.inBox({Vec3{-100}, Vec3{100}}), random.direction() * 0.05f, random.between(-pi, pi),
                random.below(cubeColors.size())};
    }
    return cubes;
}

/// Which of red, green and blue a pixel has. It tells materials apart, however a program shades them.
int hueOf(Pixel pixel) {
    return (pixel.r > 0 ? 1 : 0) | (pixel.g > 0 ? 2 : 0) | (pixel.b > 0 ? 4 : 0);
}

/// Has each program draw the tenth frame of the plain swarm, and compares the pictures.
Result<> checkSameWork(const std::vector<Trial>& trials) {
    Image ours;
    for (const Trial& trial : trials) {
        if (trial.scene != std::string_view{"moving"}) continue;
        const MadeSwarm program = trial.make(makeCubes(trial.n));
        if (!program) return fail(program.error());
        for (int i = 0; i < 10; ++i) (*program)->frame();
        const Image image = (*program)->picture();
        if (trial.program == "orrery") {
            ours = image;
            continue;
        }

        int lit = 0;
        int differing = 0;
        for (std::size_t i = 0; i < image.pixels().size(); ++i) {
            lit += hueOf(ours.pixels()[i]) != 0 ? 1 : 0;
            differing += hueOf(ours.pixels()[i]) != hueOf(image.pixels()[i]) ? 1 : 0;
        }
        const std::string verdict = concat(trial.n, " cubes: ", trial.program, " differs from orrery in ", differing,
                                           " of ", lit, " lit pixels");
        if (differing > lit / 100 + 2) return fail(verdict);
        logInfo(verdict);
    }
    return {};
}

/// In a process of its own, because a driver that has been loaded to draw cannot then be told not to.
bool doSameWork(const std::vector<Trial>& trials) {
    const pid_t child = fork();
    if (child == 0) {
        unsetenv("GALLIUM_NOOP"); // NOLINT(concurrency-mt-unsafe): there is one thread so far
        const Result<> same = checkSameWork(trials);
        if (!same) logError(same.error().message);
        _exit(same ? 0 : 1);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/// Adds to `milliseconds`, and gives the row so far.
Result<Row> takeTurn(const Trial& trial, std::vector<double>& milliseconds) {
    const std::vector<Cube> cubes = makeCubes(trial.n);
    releaseMemory();
    const std::size_t bytesBefore = residentBytes();
    const MadeSwarm program = trial.make(cubes);
    if (!program) return fail(program.error());
    sample([&] { (*program)->frame(); }, milliseconds, trial.clock);

    Row row{trial.scene, trial.n, std::string{trial.program}, median(milliseconds), (*program)->counts()};
    releaseMemory();
    // With fewer, what a context takes would swamp it.
    if (trial.n >= 1000000) row.counts["bytes_per_entity"] = (residentBytes() - bytesBefore) / trial.n;
    return row;
}

} // namespace

Result<Report> swarm(std::vector<std::size_t> sizes) { // NOLINT(performance-unnecessary-value-param): as the others
    Report report;
    std::vector<Trial> trials = trialsFor(sizes);
    const auto isOf = [](std::string_view peer) { return [=](const Trial& trial) { return trial.program == peer; }; };
    const Display display;
    if (!display) std::erase_if(trials, isOf("ogre"));
    for (const char* peer : {"osg", "ogre"}) {
        if (std::none_of(trials.begin(), trials.end(), isOf(peer))) report.skipped.emplace_back(peer);
    }

    if (!doSameWork(trials)) return fail("the programs were not shown to draw the same picture");
    setenv("GALLIUM_NOOP", "1", 1); // NOLINT(concurrency-mt-unsafe): likewise

    std::vector<std::vector<double>> times(trials.size());
    report.rows.resize(trials.size());
    for (int round = 0; round < 5; ++round) {
        for (std::size_t i = 0; i < trials.size(); ++i) {
            Result<Row> row = takeTurn(trials[i], times[i]);
            if (!row) return fail(row.error());
            report.rows[i] = std::move(*row);
        }
    }
    return report;
}

} // namespace bench
