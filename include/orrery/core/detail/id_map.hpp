#pragma once

#include <orrery/core/id.hpp>

#include <cstdint>
#include <vector>

namespace orrery::detail {

/// Maps ids to positions in an array. Looking up never allocates.
class IdMap {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// The position stored for `id`, or `none`.
    std::uint32_t find(Id id) const { return slots_.empty() ? none : slots_[probe(id.hash())].position; }

    void set(Id id, std::uint32_t position);

private:
    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t position = none;
    };

    /// The slot that holds `hash`, or the free one where it belongs. At least half of the slots are free.
    std::size_t probe(std::uint64_t hash) const {
        const std::size_t mask = slots_.size() - 1;
        auto slot = static_cast<std::size_t>(hash ^ (hash >> 32)) & mask;
        while (slots_[slot].hash != hash && slots_[slot].position != none) slot = (slot + 1) & mask;
        return slot;
    }

    std::vector<Slot> slots_;
    std::size_t used_ = 0;
};

} // namespace orrery::detail
