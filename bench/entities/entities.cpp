#include "../bench.hpp"
#include "store.hpp"

#include <orrery/core/random.hpp>

#include <array>
#include <numeric>

namespace bench {

using namespace orrery;

namespace {

struct Entrant {
    const char* name;
    std::unique_ptr<Store> (*make)();
    std::size_t most = SIZE_MAX;
};

const std::vector<Entrant> entrants{
    {"orrery", orreryStore},
    {"floor", floorStore},
#ifdef ORRERY_HAS_ENTT
    {"entt", enttGroupStore, 0xfffff}, // its handles have 20 bits for an index
    {"entt-view", enttViewStore, 0xfffff},
#endif
};

constexpr std::array scenes{"create", "iterate", "destroy"};
using Times = std::array<std::vector<double>, scenes.size()>;

double timed(const std::function<void()>& work) {
    const double before = cpuMilliseconds();
    work();
    return cpuMilliseconds() - before;
}

/// Returns the sum of the positions when half have been destroyed, which shows that the same work was done.
double takeTurn(const Entrant& entrant, std::span<const std::uint32_t> order, Times& times) {
    releaseMemory();
    const std::unique_ptr<Store> store = entrant.make();
    times[0].push_back(timed([&] { store->create(order.size()); }));
    for (int step = 0; step < 30; ++step) times[1].push_back(timed([&] { store->iterate(); }));
    const double firstHalf = timed([&] { store->destroy(order.first(order.size() / 2)); });
    const double sum = store->sum();
    times[2].push_back(firstHalf + timed([&] { store->destroy(order.subspan(order.size() / 2)); }));
    return sum;
}

Result<> compare(std::size_t n, std::vector<Row>& rows) {
    std::vector<std::uint32_t> order(n);
    std::iota(order.begin(), order.end(), 0u);
    Random{1}.shuffle(order);

    std::vector<Times> times(entrants.size());
    for (int round = 0; round < 5; ++round) {
        const double ours = takeTurn(entrants[0], order, times[0]);
        for (std::size_t i = 1; i < entrants.size() && n <= entrants[i].most; ++i) {
            if (takeTurn(entrants[i], order, times[i]) != ours)
                return fail(entrants[i].name, " does not end with the positions that orrery has");
        }
    }
    for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
        for (std::size_t i = 0; i < entrants.size() && n <= entrants[i].most; ++i)
            rows.push_back({scenes[scene], n, entrants[i].name, median(times[i][scene])});
    }
    return {};
}

} // namespace

Result<Report> entities(std::vector<std::size_t> sizes) {
    if (sizes.empty()) sizes = {1000000};
    Report report;
#ifndef ORRERY_HAS_ENTT
    report.skipped.emplace_back("entt");
#endif
    for (const std::size_t n : sizes) {
        if (const Result<> compared = compare(n, report.rows); !compared) return fail(compared.error());
    }
    return report;
}

} // namespace bench
