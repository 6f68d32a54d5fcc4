#include "bench.hpp"

#include <algorithm>
#include <ctime>
#include <fstream>

#include <malloc.h>
#include <unistd.h>

namespace bench {
namespace {

double millisecondsOn(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

} // namespace

double cpuMilliseconds() {
    return millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
}

double wallMilliseconds() {
    return millisecondsOn(CLOCK_MONOTONIC);
}

void sample(const std::function<void()>& step, std::vector<double>& milliseconds, double (*clock)()) {
    for (int i = 0; i < 4; ++i) step();
    const double start = clock();
    for (int runs = 0; runs < 5 || (runs < 100 && clock() - start < 300); ++runs) {
        const double before = clock();
        step();
        milliseconds.push_back(clock() - before);
    }
}

void releaseMemory() {
    malloc_trim(0);
}

std::size_t residentBytes() {
    std::size_t pages = 0;
    std::size_t resident = 0;
    std::size_t ofFiles = 0;
    std::ifstream{"/proc/self/statm"} >> pages >> resident >> ofFiles;
    return (resident - ofFiles) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

double median(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

} // namespace bench
