// What the benchmarks share. docs/performance.md gives the method.
#pragma once

#include <orrery/core/result.hpp>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench {

struct Row {
    std::string scene;
    std::size_t n = 0;
    std::string program;
    double milliseconds = 0;
    std::map<std::string, std::size_t> counts{}; ///< of whatever else was counted, such as "draw_calls"
    std::map<std::string, double> metres{};      ///< of whatever else was measured, such as "moved"
};

struct Report {
    std::vector<Row> rows;
    std::vector<std::string> skipped; ///< peers that were not installed when this was built
};

/// With no sizes, each takes its usual ones.
orrery::Result<Report> swarm(std::vector<std::size_t> sizes);
orrery::Result<Report> characters(std::vector<std::size_t> sizes);
orrery::Result<Report> lods(std::vector<std::size_t> sizes);
orrery::Result<Report> shadows(std::vector<std::size_t> sizes);
orrery::Result<Report> posing(std::vector<std::size_t> sizes);
orrery::Result<Report> broadphase(std::vector<std::size_t> sizes);
orrery::Result<Report> rigidBodies(std::vector<std::size_t> sizes);
orrery::Result<Report> ragdolls(std::vector<std::size_t> sizes);
orrery::Result<Report> vehicles(std::vector<std::size_t> sizes);
orrery::Result<Report> cloth(std::vector<std::size_t> sizes);
orrery::Result<Report> entities(std::vector<std::size_t> sizes);
orrery::Result<Report> startup(std::vector<std::size_t> sizes);
orrery::Result<Report> games(std::vector<std::size_t> sizes);
orrery::Result<Report> asteroids(std::vector<std::size_t> sizes);
orrery::Result<Report> verify(std::vector<std::size_t> sizes);
orrery::Result<Report> growth(std::vector<std::size_t> sizes);
orrery::Result<Report> destruction(std::vector<std::size_t> sizes);

/// What the process has used so far, over all threads.
double cpuMilliseconds();

/// What a clock on the wall says.
double wallMilliseconds();

/// Runs `step` a few times to warm up, then for about a third of a second, and adds the time of each run to
/// `milliseconds`.
void sample(const std::function<void()>& step, std::vector<double>& milliseconds, double (*clock)() = cpuMilliseconds);

/// Gives freed memory back to the system, so that whoever comes next pays for all that it uses.
void releaseMemory();

/// The process's own pages that are in memory.
std::size_t residentBytes();

double median(std::vector<double> values);

} // namespace bench
