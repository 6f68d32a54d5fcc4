#include "../bench.hpp"
#include "finder.hpp"

#include <orrery/core/assert.hpp>

#include <algorithm>

namespace bench {
namespace {

using namespace orrery;

class OrreryFinder final : public Finder {
public:
    OrreryFinder(const Scene& scene, const BroadPhase::Method& method) : broad_(method) {
        for (std::uint32_t number = 0; number < scene.boxes().size(); ++number)
            accepted(broad_.insert(number, scene.boxes()[number]));
    }

    std::span<const Pair> step(const Scene& scene) override {
        for (const std::uint32_t number : scene.movers()) accepted(broad_.move(number, scene.boxes()[number]));
        return broad_.findPairs();
    }

private:
    static void accepted(const Result<>& result) { ORRERY_ASSERT(result, "A scene's box was refused"); }

    BroadPhase broad_;
};

template <class Method> std::unique_ptr<Finder> orreryFinder(const Scene& scene) {
    return std::make_unique<OrreryFinder>(scene, Method{});
}

/// A program, with a copy of the scene to itself.
struct Entrant {
    const char* name;
    Scene scene;
    std::unique_ptr<Finder> finder;
    std::vector<double> means{};

    /// Takes the mean of a run of steps, so that work which is done only now and then counts in full.
    Result<> runRound() {
        double total = 0;
        int steps = 0;
        std::span<const Pair> pairs;
        for (; steps < 3 || (steps < 200 && total < 300); ++steps) {
            scene.advance();
            const double before = cpuMilliseconds();
            pairs = finder->step(scene);
            total += cpuMilliseconds() - before;
        }
        means.push_back(total / steps);

        std::vector<Pair> found;
        for (const auto [a, b] : pairs) found.push_back({std::min(a, b), std::max(a, b)});
        std::sort(found.begin(), found.end());
        OrreryFinder fresh{scene, BroadPhase::Tree{}};
        const std::span<const Pair> expected = fresh.step(scene);
        if (std::equal(found.begin(), found.end(), expected.begin(), expected.end())) return {};
        return fail(name, " found other pairs than a fresh broad phase: ", found.size(), " against ", expected.size());
    }
};

std::vector<Entrant> entrantsFor(const SceneKind& kind, std::size_t n) {
    const Scene scene{kind, n};
    std::vector<Entrant> entrants;
    const auto enter = [&](const char* name, auto make) { entrants.push_back({name, scene, make(scene)}); };
    enter("orrery", orreryFinder<BroadPhase::Tree>);
    enter("orrery-grid", orreryFinder<BroadPhase::Grid>);
    if (n <= 100000) enter("orrery-sweep", orreryFinder<BroadPhase::SweepAndPrune>);
    if (n <= 1000) enter("orrery-all", orreryFinder<BroadPhase::AllPairs>);
    if (!kind.mixedSizes && !kind.clumped) enter("floor", floorFinder);
#ifdef ORRERY_HAS_BULLET
    enter("bullet", bulletFinder);
#endif
#ifdef ORRERY_HAS_FCL
    enter("fcl", fclFinder);
#endif
    return entrants;
}

Result<> race(const SceneKind& kind, std::size_t n, Report& report) {
    std::vector<Entrant> entrants = entrantsFor(kind, n);
    for (int round = 0; round <= 5; ++round) {
        for (Entrant& entrant : entrants) {
#ifdef ORRERY_HAS_FCL
            // FCL only refits its tree, which gets three times slower as boxes mingle. It is given a new one for free.
            if (entrant.name == std::string_view{"fcl"}) entrant.finder = fclFinder(entrant.scene);
#endif
            if (const Result<> ran = entrant.runRound(); !ran) return fail(kind.name, ": ", ran.error().message);
            if (round == 0) entrant.means.clear(); // it was to warm up
        }
    }
    for (const Entrant& entrant : entrants) report.rows.push_back({kind.name, n, entrant.name, median(entrant.means)});
    return {};
}

} // namespace

Result<Report> broadphase(std::vector<std::size_t> sizes) {
    if (sizes.empty()) sizes = {1000, 10000, 100000};
    Report report;
#ifndef ORRERY_HAS_BULLET
    report.skipped.emplace_back("bullet");
#endif
#ifndef ORRERY_HAS_FCL
    report.skipped.emplace_back("fcl");
#endif
    for (const SceneKind& kind : sceneKinds()) {
        for (const std::size_t n : sizes) {
            if (n > kind.largest) continue;
            if (const Result<> raced = race(kind, n, report); !raced) return fail(raced.error());
        }
    }
    return report;
}

} // namespace bench
