#include "swarm.hpp"

#include "../bench.hpp"

#include <orrery/core/log.hpp>
#include <orrery/core/random.hpp>

#include <cstdlib>

#include <sys/wait.h>
#include <unistd.h>

namespace bench {

using namespace orrery;

namespace {

struct Entrant {
    const char* name;
    MadeSwarm (*make)(const std::vector<Cube>&);
};

const std::vector<Entrant> entrants{
    {"orrery", orrerySwarm},
    {"floor", floorSwarm},
#ifdef ORRERY_HAS_OSG
    {"osg", osgSwarm},
#endif
};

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

/// Has each program draw its tenth frame, and compares the pictures.
Result<> checkSameWork(std::size_t n) {
    const std::vector<Cube> cubes = makeCubes(n);
    Image ours;
    for (const Entrant& entrant : entrants) {
        const MadeSwarm program = entrant.make(cubes);
        if (!program) return fail(program.error());
        for (int i = 0; i < 10; ++i) (*program)->frame();
        const Image image = (*program)->picture();
        if (ours.pixels().empty()) ours = image;

        int lit = 0;
        int differing = 0;
        for (std::size_t i = 0; i < image.pixels().size(); ++i) {
            lit += hueOf(ours.pixels()[i]) != 0 ? 1 : 0;
            differing += hueOf(ours.pixels()[i]) != hueOf(image.pixels()[i]) ? 1 : 0;
        }
        if (differing > lit / 100 + 2)
            return fail(entrant.name, " differs from orrery in ", differing, " of ", lit, " lit pixels");
        if (entrant.make != orrerySwarm)
            logInfo(n, " cubes: ", entrant.name, " differs from orrery in ", differing, " of ", lit, " lit pixels");
    }
    return {};
}

/// In a process of its own, because a driver that has been loaded to draw cannot then be told not to.
bool doSameWork(const std::vector<std::size_t>& sizes) {
    const pid_t child = fork();
    if (child == 0) {
        unsetenv("GALLIUM_NOOP"); // NOLINT(concurrency-mt-unsafe): there is one thread so far
        for (const std::size_t n : sizes) {
            const Result<> same = checkSameWork(n);
            if (same) continue;
            logError(same.error().message);
            _exit(1);
        }
        _exit(0);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

} // namespace

Result<Report> swarm(std::vector<std::size_t> sizes) {
    if (sizes.empty()) sizes = {1000, 10000, 100000};
    if (!doSameWork(sizes)) return fail("the programs were not shown to draw the same picture");
    setenv("GALLIUM_NOOP", "1", 1); // NOLINT(concurrency-mt-unsafe): likewise

    Report report;
#ifndef ORRERY_HAS_OSG
    report.skipped.emplace_back("osg");
#endif
    for (const std::size_t n : sizes) {
        const std::vector<Cube> cubes = makeCubes(n);
        std::vector<std::vector<double>> times(entrants.size());
        constexpr int rounds = 5;
        for (int round = 1; round <= rounds; ++round) {
            for (std::size_t i = 0; i < entrants.size(); ++i) {
                const MadeSwarm program = entrants[i].make(cubes);
                if (!program) return fail(program.error());
                sample([&] { (*program)->frame(); }, times[i]);
                if (round == rounds)
                    report.rows.push_back({"moving", n, entrants[i].name, median(times[i]), (*program)->drawCalls()});
            }
        }
    }
    return report;
}

} // namespace bench
