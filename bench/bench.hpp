// What the benchmarks share. docs/performance.md gives the method.
#pragma once

#include <orrery/core/result.hpp>

#include <functional>
#include <string>
#include <vector>

namespace bench {

struct Row {
    std::string scene;
    std::size_t n = 0;
    std::string program;
    double milliseconds = 0;
    int drawCalls = 0; ///< for the scene, where they were counted
};

struct Report {
    std::vector<Row> rows;
    std::vector<std::string> skipped; ///< peers that were not installed when this was built
};

/// With no sizes, each takes its usual ones.
orrery::Result<Report> swarm(std::vector<std::size_t> sizes);
orrery::Result<Report> broadphase(std::vector<std::size_t> sizes);
orrery::Result<Report> asteroids(std::vector<std::size_t> sizes);
orrery::Result<Report> verify(std::vector<std::size_t> sizes);

/// What the process has used so far, over all threads.
double cpuMilliseconds();

/// Runs `step` a few times to warm up, then for about a third of a second, and adds the CPU time of each run, over all
/// threads, to `milliseconds`.
void sample(const std::function<void()>& step, std::vector<double>& milliseconds);

double median(std::vector<double> values);

} // namespace bench
