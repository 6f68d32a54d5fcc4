// A packed R-tree: Kamel and Faloutsos, "On Packing R-trees", 1993.
//
// The boxes stand in slots along a Hilbert curve. Each eight make a leaf, each eight leaves a node, and so on up, so
// the tree has no pointers: the children of node n are 8n to 8n + 7 of the level below. Building it costs one radix
// sort, which is so little that it is never repaired. A change only widens the nodes above it, and the owner builds the
// tree again when searching has become slow.
#pragma once

#include "hilbert.hpp"
#include "path.hpp"

#include <orrery/core/function_ref.hpp>

#include <array>

namespace orrery::collision {

class BoxTree {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// Boxes are known by their place in `boxes`, and empty ones are left out. `spareSlots` is room for `add`.
    void build(std::span<const Box> boxes, std::uint32_t spareSlots);

    /// Returns false, and does nothing, where there is no room.
    bool add(std::uint32_t number, const Box& box);
    void move(std::uint32_t number, const Box& box);
    void remove(std::uint32_t number);

    /// By slot; `none` where a box has been removed.
    std::span<const std::uint32_t> numbers() const { return numbers_; }

    // ---- One query at a time. Boxes that only touch are found too.

    void eachTouching(const Box& area, FunctionRef<void(std::uint32_t)> found) const;
    void eachInFrustum(const Frustum& frustum, FunctionRef<void(std::uint32_t)> found) const;

    /// Nearer nodes first. `found` returns the limit to go on with.
    void eachOnPath(const Path& path, float limit, FunctionRef<float(std::uint32_t)> found) const;

    // ---- Many at a time

    static constexpr std::size_t batchSize = 64;

    struct Query {
        Box box;
        std::uint32_t firstSlot = 0; ///< earlier ones are not searched
    };

    /// A query of a batch, and a slot or a node that it has reached.
    struct Visit {
        std::uint32_t bits;

        std::uint32_t query() const { return bits % batchSize; }
        std::uint32_t place() const { return bits / batchSize; }
    };

    struct Found {
        std::span<const Visit> overlaps; ///< with slots; good until the next search
        std::size_t nodesVisited = 0;
    };

    /// Takes all of a batch down one level before the next. That leaves no branch to mispredict, and lets nodes be
    /// fetched well before they are tested.
    Found search(std::span<const Query> queries);

private:
    static constexpr std::uint32_t width = 8;

    /// The boxes of eight children, a coordinate at a time.
    struct alignas(64) Node {
        std::array<std::array<float, width>, 3> min;
        std::array<std::array<float, width>, 3> max;

        Box box(std::uint32_t child) const;
        void set(std::uint32_t child, const Box& box);
        Box bounds() const;
    };

    /// Level 0 is the leaves. `children` gives a bit for each child to go into.
    template <class Children, class Leaf>
    void walk(std::size_t level, std::uint32_t place, const Children& children, const Leaf& leaf) const;
    void walkPath(std::size_t level, std::uint32_t place, const Path& path, float& limit,
                  FunctionRef<float(std::uint32_t)> found) const;

    const Node& node(std::size_t level, std::uint32_t place) const { return nodes_[levelStarts_[level] + place]; }
    Node& node(std::size_t level, std::uint32_t place) { return nodes_[levelStarts_[level] + place]; }

    std::vector<Node> nodes_;
    std::array<std::uint32_t, 10> levelStarts_{};
    std::size_t levels_ = 0;
    std::uint32_t slotCount_ = 0;
    std::vector<std::uint32_t> numbers_; ///< by slot
    std::vector<std::uint32_t> slots_;   ///< by number

    // Scratch memory
    Buffer<CurvePlace> places_;
    Buffer<CurvePlace> sparePlaces_;
    std::array<Buffer<Visit>, 2> visits_;
};

} // namespace orrery::collision
