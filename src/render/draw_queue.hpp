#pragma once

#include <orrery/assets/material.hpp>
#include <orrery/core/math.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace orrery {

struct Instance {
    std::array<Vec4, 3> rows; ///< of its matrix
    Color tint;
};

/// What instances must have in common to go in one draw call.
struct DrawState {
    Blend blend = Blend::opaque;
    std::uint32_t material = 0;
    bool shadows = false;
    bool mirrored = false;
    std::uint32_t mesh = 0;
};

struct Batch {
    DrawState state;
    std::uint32_t firstInstance = 0;
    std::uint32_t instances = 0;
};

/// Sorts instances into as few draw calls as their order allows: the opaque ones by state, then the see-through ones
/// from back to front, then the glows by state. Ties stay in the order that they came, so that culling some instances
/// never changes how the others look.
class DrawQueue {
public:
    /// It starts with room for 16,384 instances, and grows only past that.
    DrawQueue();

    void clear();

    void add(const DrawState& state, float depth, const Instance& instance) {
        // The bits of a float that is not negative sort as its value does.
        const std::uint32_t nearness =
            state.blend == Blend::alpha ? ~std::bit_cast<std::uint32_t>(depth > 0 ? depth : 0.f) >> 2 : 0;
        const std::uint64_t order = static_cast<std::uint32_t>(state.blend) << 30 | nearness;
        const std::uint32_t flags = (state.shadows ? 2u : 0u) | (state.mirrored ? 1u : 0u);
        items_.push_back({order << 32 | state.material << 18 | flags << 16 | state.mesh,
                          static_cast<std::uint32_t>(unsorted_.size())});
        unsorted_.push_back(instance);
    }

    /// Fills `instances` and `batches`.
    void sort();

    std::span<const Instance> instances() const { return {sorted_.data(), items_.size()}; }
    std::span<const Batch> batches() const { return batches_; }

private:
    struct Item {
        std::uint64_t key;
        std::uint32_t instance;
    };

    void sortItems();

    std::vector<Item> items_;
    std::vector<Item> spareItems_;
    std::vector<Instance> unsorted_;
    std::vector<Instance> sorted_; ///< never shrinks
    std::vector<Batch> batches_;
};

} // namespace orrery
