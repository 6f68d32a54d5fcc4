#include "bench.hpp"

#include <algorithm>
#include <ctime>

namespace bench {

double cpuMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

void sample(const std::function<void()>& step, std::vector<double>& milliseconds) {
    for (int i = 0; i < 4; ++i) step();
    const double start = cpuMilliseconds();
    for (int runs = 0; runs < 5 || (runs < 100 && cpuMilliseconds() - start < 300); ++runs) {
        const double before = cpuMilliseconds();
        step();
        milliseconds.push_back(cpuMilliseconds() - before);
    }
}

double median(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

} // namespace bench
