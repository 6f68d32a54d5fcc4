#include <support/checks.hpp>

#include <orrery/core/workers.hpp>

#include <atomic>
#include <numeric>
#include <thread>

namespace orrery::test {
namespace {

TEST(Workers, NoThreadStartsUntilThereAreSeveralTasks) {
    Workers workers{4};
    int done = 0;
    workers.run(0, [&](std::size_t, std::size_t) { ++done; });
    workers.run(1, [&](std::size_t, std::size_t) { ++done; });
    EXPECT_EQ(done, 1);
    EXPECT_FALSE(workers.started());
    workers.run(2, [](std::size_t, std::size_t) {});
    EXPECT_TRUE(workers.started());
}

TEST(Workers, TasksRunAtTheSameTimeOnThreadsOfDifferentNumbers) {
    Workers workers{3};
    std::atomic<int> arrived = 0;
    std::atomic<unsigned> numbers = 0;
    workers.run(3, [&](std::size_t, std::size_t thread) {
        numbers |= 1u << thread;
        for (++arrived; arrived < 3;) std::this_thread::yield();
    });
    EXPECT_EQ(numbers, 0b111);
}

TEST(Workers, EachTaskIsFinishedOnceAndInOrderByTheThreadThatDidIt) {
    std::vector<std::size_t> expected(50);
    std::iota(expected.begin(), expected.end(), 0u);
    for (const std::size_t threads : {1u, 2u, 5u}) {
        Workers workers{threads};
        for (int job = 0; job < 20; ++job) {
            std::vector<std::size_t> scratch(threads);
            std::vector<std::size_t> finished;
            workers.run(
                expected.size(),
                [&](std::size_t task, std::size_t thread) {
                    scratch[thread] = task;
                    if (task % 7 == 0) std::this_thread::sleep_for(std::chrono::microseconds{200}); // to be overtaken
                },
                [&](std::size_t, std::size_t thread) { finished.push_back(scratch[thread]); });
            ASSERT_EQ(finished, expected);
        }
    }
}

} // namespace
} // namespace orrery::test
