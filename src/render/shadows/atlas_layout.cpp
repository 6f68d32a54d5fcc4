#include "atlas_layout.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// Hysteresis: a light keeps its shadow until another is this many times as important.
constexpr float keepShadowFactor = 1.3f;

/// Likewise, it keeps the size of its tiles until it would do with this many times less than half.
constexpr float keepSizeFactor = 1.5f;

Int2 alongZOrder(int index) {
    Int2 cell{0};
    for (int bit = 0; index >> (2 * bit) != 0; ++bit)
        cell |= (Int2{index >> (2 * bit), index >> (2 * bit + 1)} & 1) << bit;
    return cell;
}

std::uint32_t cellBits(int first, int count) {
    return ((1u << count) - 1) << first;
}

/// The nearest that has no slot yet, within `reach` of the slot's light; or null.
ShadowRequest* nearestRequest(const ShadowSlot& slot, std::span<ShadowRequest> requests, float reach) {
    ShadowRequest* nearest = nullptr;
    for (ShadowRequest& request : requests) {
        const Sphere& was = slot.request.bounds;
        const float distance =
            glm::distance(request.bounds.center, was.center) + std::abs(request.bounds.radius - was.radius);
        if (request.served || request.faces != slot.request.faces) continue;
        if (distance < reach || (distance == reach && nearest == nullptr)) {
            nearest = &request;
            reach = distance;
        }
    }
    return nearest;
}

} // namespace

AtlasLayout::AtlasLayout(int size) : size_(size), cell_(size / cellsPerSide) {
    slots_.reserve(SpotLight::maxWithShadows);
}

void AtlasLayout::update(std::span<ShadowRequest> requests) {
    follow(requests);
    admit(requests);
    const Sizes sizes = chooseSizes();
    if (place(sizes)) return;
    for (ShadowSlot& slot : slots_) slot.size = 0; // the free cells are scattered, so all start again
    place(sizes);
}

/// Lights have no names, so a slot follows the light that is nearest to where its own was. Those that have not moved
/// are matched first. A wrong match costs only the drawing of a tile.
void AtlasLayout::follow(std::span<ShadowRequest> requests) {
    for (ShadowSlot& slot : slots_) slot.request.served = false;
    for (const float radii : {0.f, 0.5f}) {
        for (ShadowSlot& slot : slots_) {
            ShadowRequest* same =
                slot.request.served ? nullptr : nearestRequest(slot, requests, radii * slot.request.bounds.radius);
            if (same == nullptr) continue;
            same->served = true;
            same->importance *= keepShadowFactor;
            slot.request = *same;
        }
    }
    std::erase_if(slots_, [](const ShadowSlot& slot) { return !slot.request.served; });
}

/// Past the limit, the least important shadow fades out, and then the one that takes its place fades in.
void AtlasLayout::admit(std::span<ShadowRequest> requests) {
    constexpr float fadeStep = 1.f / fadeFrames;
    std::sort(requests.begin(), requests.end(), [](const ShadowRequest& a, const ShadowRequest& b) {
        return std::tie(b.inView, b.importance, a.light) < std::tie(a.inView, a.importance, b.light);
    });
    const std::span chosen = requests.first(std::min(requests.size(), SpotLight::maxWithShadows));
    for (ShadowSlot& slot : slots_) {
        const bool stays = std::any_of(chosen.begin(), chosen.end(), [&](const ShadowRequest& request) {
            return request.light == slot.request.light;
        });
        const float loss = slot.request.inView ? fadeStep : 1;
        slot.strength = std::min(slot.strength + (stays ? fadeStep : -loss), 1.f);
    }
    std::erase_if(slots_, [](const ShadowSlot& slot) { return slot.strength <= 0; });

    // Unless a light was shining with no shadow, a newcomer is new to the picture, and has its shadow at once.
    const float strength = unserved_ > 0 ? fadeStep : 1;
    for (const ShadowRequest& request : chosen) {
        if (!request.served && slots_.size() < SpotLight::maxWithShadows) slots_.push_back({request, strength});
    }
    unserved_ = 0;
    for (const ShadowRequest& request : requests) unserved_ += request.inView ? 1 : 0;
    for (const ShadowSlot& slot : slots_) unserved_ -= slot.request.inView ? 1 : 0;
}

/// All start at one cell. The light whose texels look largest then doubles its tiles, while there is room and need.
AtlasLayout::Sizes AtlasLayout::chooseSizes() const {
    Sizes sizes;
    sizes.fill(cell_);
    const auto cellsOf = [&](std::size_t i) {
        return slots_[i].request.faces * (sizes[i] / cell_) * (sizes[i] / cell_);
    };
    int room = cellsPerSide * cellsPerSide;
    for (std::size_t i = 0; i < slots_.size(); ++i) room -= cellsOf(i);
    for (;;) {
        std::size_t neediest = slots_.size();
        float greatestNeed = 1;
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            const float need = slots_[i].request.texels / static_cast<float>(sizes[i]) *
                               (sizes[i] < slots_[i].size ? keepSizeFactor : 1);
            if (need > greatestNeed && sizes[i] < size_ / 2 && 3 * cellsOf(i) <= room) {
                neediest = i;
                greatestNeed = need;
            }
        }
        if (neediest == slots_.size()) return sizes;
        room -= 3 * cellsOf(neediest);
        sizes[neediest] *= 2;
    }
}

/// Finds room for the slots whose size changes, round those whose size does not.
bool AtlasLayout::place(const Sizes& sizes) {
    taken_ = {};
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        const ShadowSlot& slot = slots_[i];
        for (int face = 0; face < slot.request.faces && slot.size == sizes[i]; ++face)
            take(slot.corners[static_cast<std::size_t>(face)] / cell_, slot.size / cell_);
    }
    for (int size = size_ / 2; size >= cell_; size /= 2) {
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            if (sizes[i] == size && std::exchange(slots_[i].size, size) != size && !allocate(slots_[i])) return false;
        }
    }
    return true;
}

bool AtlasLayout::allocate(ShadowSlot& slot) {
    slot.cache = {};
    const int side = slot.size / cell_;
    int found = 0;
    for (int index = 0; index < cellsPerSide * cellsPerSide && found < slot.request.faces; index += side * side) {
        const Int2 corner = alongZOrder(index);
        if (take(corner, side)) slot.corners[static_cast<std::size_t>(found++)] = corner * cell_;
    }
    return found == slot.request.faces;
}

/// Takes a square of cells, if all of them are free.
bool AtlasLayout::take(Int2 corner, int side) {
    const std::span rows =
        std::span{taken_}.subspan(static_cast<std::size_t>(corner.y), static_cast<std::size_t>(side));
    const std::uint32_t bits = cellBits(corner.x, side);
    if (std::any_of(rows.begin(), rows.end(), [&](std::uint32_t row) { return (row & bits) != 0; })) return false;
    for (std::uint32_t& row : rows) row |= bits;
    return true;
}

} // namespace orrery
