#include "draw_queue.hpp"

#include <orrery/core/prefetch.hpp>

#include <numeric>

namespace orrery {
namespace {

constexpr std::uint64_t depthBits = std::uint64_t{0x3fffff} << 40 | 0xff;

DrawState stateOf(std::uint64_t key) {
    const auto low = static_cast<std::uint32_t>(key >> 8);
    return {static_cast<Blend>(key >> 62), low >> 18, ((low >> 17) & 1) != 0, ((low >> 16) & 1) != 0, low & 0xffff};
}

/// Like `resize`, but with room to spare: the count differs a little from frame to frame.
template <class T> void growTo(std::vector<T>& list, std::size_t size, std::size_t capacity) {
    list.reserve(capacity);
    list.resize(size);
}

} // namespace

DrawQueue::DrawQueue() {
    constexpr std::size_t room = 16384;
    items_.reserve(room);
    sorted_.reserve(room);
    spare_.reserve(room);
    instances_.reserve(room);
    batches_.reserve(room);
    deforms.reserve(room);
}

void DrawQueue::rewind(Mark mark) {
    items_.resize(mark.instances);
    instances_.resize(mark.instances);
    deforms.resize(mark.deforms, Vec4{0});
}

/// A radix sort, a byte at a time from the lowest. After the first, it skips the bytes that all keys share, which are
/// most.
void DrawQueue::sortItems() {
    std::uint64_t differing = 0;
    for (const Item& item : items_) differing |= item.key ^ items_[0].key;
    growTo(sorted_, items_.size(), items_.capacity());
    growTo(spare_, items_.size(), items_.capacity());

    std::span<const Item> from = items_;
    for (int shift = 0; shift < 64; shift += 8) {
        if (shift > 0 && ((differing >> shift) & 0xff) == 0) continue;
        std::array<std::uint32_t, 256> next{};
        for (const Item& item : from) ++next[(item.key >> shift) & 0xff];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0u);
        for (const Item& item : from) spare_[next[(item.key >> shift) & 0xff]++] = item;
        sorted_.swap(spare_);
        from = sorted_;
    }
}

void DrawQueue::sort() {
    sortItems();
    batches_.clear();
    for (std::uint32_t first = 0, end = 0; first < sorted_.size(); first = end) {
        const Item& item = sorted_[first];
        while (end < sorted_.size() && ((sorted_[end].key ^ item.key) & ~depthBits) == 0 &&
               sorted_[end].deform == item.deform)
            ++end;
        batches_.push_back(
            {stateOf(item.key), first, end - first, item.deform, static_cast<std::uint32_t>(item.key & 0xff)});
    }
    const auto solid = std::partition_point(batches_.begin(), batches_.end(),
                                            [](const Batch& batch) { return batch.state.blend < Blend::alpha; });
    std::sort(batches_.begin(), solid, [](const Batch& a, const Batch& b) {
        return std::tie(a.state.blend, a.nearest, a.firstInstance) <
               std::tie(b.state.blend, b.nearest, b.firstInstance);
    });
}

std::span<const Instance> DrawQueue::copyInstances(std::size_t first, std::span<Instance> room) const {
    constexpr std::size_t lookAhead = 24;
    const std::span items = std::span{sorted_}.subspan(first);
    const std::size_t count = std::min(items.size(), room.size());
    for (std::size_t i = 0; i < count; ++i) {
        if (i + lookAhead < items.size()) prefetch(&instances_[items[i + lookAhead].instance]);
        room[i] = instances_[items[i].instance];
    }
    return room.first(count);
}

} // namespace orrery
