#include "draw_queue.hpp"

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
    spareItems_.reserve(room);
    unsorted_.reserve(room);
    sorted_.reserve(room);
    batches_.reserve(room);
    deforms.reserve(room);
}

void DrawQueue::clear() {
    items_.clear();
    unsorted_.clear();
    batches_.clear();
    deforms.assign(1, Vec4{0});
}

/// A radix sort, a byte at a time from the lowest. It skips the bytes that all keys share, which are most.
void DrawQueue::sortItems() {
    std::uint64_t differing = 0;
    for (const Item& item : items_) differing |= item.key ^ items_[0].key;
    growTo(spareItems_, items_.size(), items_.capacity());

    for (int shift = 0; shift < 64; shift += 8) {
        if (((differing >> shift) & 0xff) == 0) continue;
        std::array<std::uint32_t, 256> next{};
        for (const Item& item : items_) ++next[(item.key >> shift) & 0xff];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0u);
        for (const Item& item : items_) spareItems_[next[(item.key >> shift) & 0xff]++] = item;
        items_.swap(spareItems_);
    }
}

void DrawQueue::sort() {
    sortItems();
    if (sorted_.size() < items_.size()) growTo(sorted_, items_.size(), unsorted_.capacity());
    for (std::uint32_t i = 0; i < items_.size(); ++i) {
        sorted_[i] = unsorted_[items_[i].instance];
        if (i == 0 || ((items_[i].key ^ items_[i - 1].key) & ~depthBits) != 0 ||
            items_[i].deform != items_[i - 1].deform)
            batches_.push_back(
                {stateOf(items_[i].key), i, 0, items_[i].deform, static_cast<std::uint32_t>(items_[i].key & 0xff)});
        ++batches_.back().instances;
    }
    const auto solid = std::partition_point(batches_.begin(), batches_.end(),
                                            [](const Batch& batch) { return batch.state.blend < Blend::alpha; });
    std::sort(batches_.begin(), solid, [](const Batch& a, const Batch& b) {
        return std::tie(a.state.blend, a.nearest, a.firstInstance) <
               std::tie(b.state.blend, b.nearest, b.firstInstance);
    });
}

} // namespace orrery
