#include <orrery/core/detail/id_map.hpp>

#include <algorithm>

namespace orrery::detail {

void IdMap::set(Id id, std::uint32_t position) {
    if ((used_ + 1) * 2 > slots_.size()) {
        std::vector<Slot> old(std::max<std::size_t>(64, slots_.size() * 2));
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.position != none) slots_[probe(slot.hash)] = slot;
        }
    }
    Slot& slot = slots_[probe(id.hash())];
    if (slot.position == none) ++used_;
    slot = {id.hash(), position};
}

} // namespace orrery::detail
