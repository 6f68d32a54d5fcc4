#pragma once

#include <orrery/assets/material.hpp>
#include <orrery/core/math.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace orrery {

struct alignas(64) Instance {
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
    static constexpr std::uint32_t skinned = 1u << 31; ///< a flag of `deform`

    DrawState state;
    std::uint32_t firstInstance = 0;
    std::uint32_t instances = 0;
    std::uint32_t deform = 0; ///< where its joints and weights begin in `DrawQueue::deforms`; 0 for none
    std::uint32_t nearest = 0;
};

/// Sorts instances into as few draw calls as their order allows: the opaque ones by state and roughly from front
/// to back, then the see-through ones from back to front, then the glows by state. Ties stay in the order that they
/// came.
class DrawQueue {
public:
    /// It starts with room for 16,384 instances, and grows only past that.
    DrawQueue();

    /// How much has been added.
    struct Mark {
        std::size_t instances = 0;
        std::size_t deforms = 1; ///< none begins at 0
    };

    Mark mark() const { return {items_.size(), deforms.size()}; }

    /// Drops all that was added after `mark`. The default one empties the queue.
    void rewind(Mark mark);

    void add(const DrawState& state, float depth, const Instance& instance, std::uint32_t deform = 0) {
        // The bits of a float that is not negative sort as its value does. Opaque things go in eight steps an octave.
        const auto bits = std::bit_cast<std::uint32_t>(depth > 0.25f ? depth : 0.25f);
        const std::uint64_t nearness =
            state.blend == Blend::alpha ? (~std::bit_cast<std::uint32_t>(std::max(depth, 0.f)) >> 9) & 0x3fffff : 0;
        const std::uint32_t farness = state.blend < Blend::alpha ? std::min((bits >> 20) - 125 * 8, 255u) : 0;
        const std::uint32_t flags = (state.shadows ? 2u : 0u) | (state.mirrored ? 1u : 0u);
        const std::uint64_t kind = state.material << 18 | flags << 16 | state.mesh;
        items_.push_back({static_cast<std::uint64_t>(state.blend) << 62 | nearness << 40 | kind << 8 | farness,
                          static_cast<std::uint32_t>(instances_.size()), deform});
        instances_.push_back(instance);
    }

    /// For the vertex shader: the morph weights and then the joints of each instance that has them.
    std::vector<Vec4> deforms;

    /// Fills `batches`.
    void sort();

    std::size_t size() const { return items_.size(); }

    /// Copies as many of the sorted instances as fit, from number `first`, and returns those.
    std::span<const Instance> copyInstances(std::size_t first, std::span<Instance> room) const;

    std::span<const Batch> batches() const { return batches_; }

private:
    struct Item {
        std::uint64_t key;
        std::uint32_t instance;
        std::uint32_t deform;
    };

    void sortItems();

    std::vector<Item> items_; ///< in the order that they came
    std::vector<Item> sorted_;
    std::vector<Item> spare_;
    std::vector<Instance> instances_;
    std::vector<Batch> runs_; ///< the batches, in the order of `sorted_`
    std::vector<Batch> batches_;
};

} // namespace orrery
