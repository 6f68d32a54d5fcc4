#include "allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocations = 0;
thread_local std::size_t allocatedBytes = 0;

void note(std::size_t size) {
    ++allocations;
    allocatedBytes += size;
}
} // namespace

namespace orrery::test {

AllocationCounter::AllocationCounter() : start_(allocations), startBytes_(allocatedBytes) {}

std::size_t AllocationCounter::count() const {
    return allocations - start_;
}

std::size_t AllocationCounter::bytes() const {
    return allocatedBytes - startBytes_;
}

Uncounted::Uncounted() : start_(allocations), startBytes_(allocatedBytes) {}

Uncounted::~Uncounted() {
    allocations = start_;
    allocatedBytes = startBytes_;
}

} // namespace orrery::test

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage): the linker's
// --wrap chooses these names
extern "C" {
void* __real_malloc(std::size_t size);
void* __real_calloc(std::size_t count, std::size_t size);
void* __real_realloc(void* memory, std::size_t size);

void* __wrap_malloc(std::size_t size) {
    note(size);
    return __real_malloc(size);
}

void* __wrap_calloc(std::size_t count, std::size_t size) {
    note(count * size);
    return __real_calloc(count, size);
}

void* __wrap_realloc(void* memory, std::size_t size) {
    note(size);
    return __real_realloc(memory, size);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)

// The standard library's other forms call these. A sanitizer's do not, but its array forms at least match each other.
void* operator new(std::size_t size) {
    return __wrap_malloc(size > 0 ? size : 1);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    note(size);
    const auto step = static_cast<std::size_t>(alignment);
    return std::aligned_alloc(step, (size / step + 1) * step);
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return operator new(size);
}

void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    return operator new(size, alignment);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    std::free(memory);
}
