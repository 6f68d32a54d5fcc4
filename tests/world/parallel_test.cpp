#include <support/allocations.hpp>
#include <support/checks.hpp>

#include <orrery/sim/simulation.hpp>

namespace orrery::test {
namespace {

struct Wander {
    Random random;
};

struct Marked {};

/// As many wanderers as the level's number, in two tables, and one fewer after each tick.
template <bool Parallel> struct Crowd : Rules {
    void start(World& world) override {
        for (int i = 0; i < setup().level; ++i) {
            const Entity entity = world.spawn(Transform{}, Wander{Random{static_cast<std::uint64_t>(i)}});
            if (i % 100 == 0) world.add(entity, Marked{});
        }
    }

    void tick(World& world, const Input&) override {
        const auto wander = [](Entity entity, Transform& transform, Wander& own, const Marked* tag) {
            transform.position += own.random.direction() * (tag != nullptr ? 2.f : 1.f);
            transform.turn(up, static_cast<float>(entity.index % 5));
        };
        Parallel ? world.eachInParallel(wander) : world.each(wander);
        world.destroy({ticks() * 1001, 1});
    }
};

template <bool Parallel> std::uint64_t hashAfterPlaying(Setup setup, Workers* workers) {
    Simulation<Crowd<Parallel>> simulation{std::move(setup)};
    for (int tick = 0; tick < 3; ++tick) simulation.step({}, workers);

    Hasher hasher;
    simulation.world().each(
        [&](Entity entity, const Wander&) { hasher.add(simulation.world().earlierTransform(entity)); });
    return hasher.add(simulation.hash()).value();
}

TEST(ParallelQuery, GivesTheHashAndTheHistoryOfAPlainOneOnAnyNumberOfThreads) {
    const orrery::Setup large{.level = World::fewestToShare + 5000};
    const std::uint64_t expected = hashAfterPlaying<false>(large, nullptr);
    EXPECT_EQ(hashAfterPlaying<true>(large, nullptr), expected);
    for (const std::size_t threads : {1u, 2u, 3u, 8u}) {
        Workers workers{threads};
        EXPECT_EQ(hashAfterPlaying<true>(large, &workers), expected) << threads << " threads";
        EXPECT_EQ(workers.started(), threads > 1);
    }
}

TEST(ParallelQuery, ASmallWorldStartsNoThread) {
    Workers workers{4};
    hashAfterPlaying<true>({.level = World::fewestToShare - 1}, &workers);
    EXPECT_FALSE(workers.started());
}

TEST(ParallelQuery, AllocatesNothingOnceTheThreadsAreThere) {
    Workers workers{2};
    Simulation<Crowd<true>> simulation{{.level = World::fewestToShare + 5000}};
    simulation.step({}, &workers);
    const AllocationCounter allocations;
    simulation.step({}, &workers);
    EXPECT_EQ(allocations.count(), 0);
}

TEST(ParallelQuery, ChangingTheWorldIsCaughtEvenInASmallOne) {
    World world;
    world.spawn(Marked{});
    const char* message = "eachInParallel cannot change the world";
    EXPECT_DEATH(world.eachInParallel([&](Entity entity) { world.destroy(entity); }), message);
    EXPECT_DEATH(world.eachInParallel([&](Entity entity) { world.remove<Marked>(entity); }), message);
    EXPECT_DEATH(world.eachInParallel([&](Marked) { world.spawn(Marked{}); }), message);
    EXPECT_DEATH(world.eachInParallel([&](Marked) { world.emit(Marked{}); }), message);
    EXPECT_DEATH(world.eachInParallel([&](Marked) { world.count<Marked>(); }), message);
}

} // namespace
} // namespace orrery::test
