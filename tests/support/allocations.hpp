#pragma once

#include <cstddef>

namespace orrery::test {

/// Counts this thread's allocations while it lives: every `operator new`, and every `malloc`, `calloc` and `realloc`
/// that is called by code linked into the program.
class AllocationCounter {
public:
    AllocationCounter();
    std::size_t count() const;

    /// That were asked for, whether or not they have been freed since.
    std::size_t bytes() const;

private:
    std::size_t start_;
    std::size_t startBytes_;
};

/// Leaves allocations uncounted while it lives. Graphics drivers make their own.
class Uncounted {
public:
    Uncounted();
    Uncounted(const Uncounted&) = delete;
    Uncounted& operator=(const Uncounted&) = delete;
    ~Uncounted();

private:
    std::size_t start_;
    std::size_t startBytes_;
};

} // namespace orrery::test
