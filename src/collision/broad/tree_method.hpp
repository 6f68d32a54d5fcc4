// The default broad phase. It is a Verlet list, as in molecular dynamics, over a tree.
//
// Each box has a territory: itself, stretched some steps ahead along its motion. The pairs whose territories overlap
// are the candidates, and are kept in order. While a box stays inside its territory, its part of a step is only to have
// its candidates tested. One that strays gets a new territory, and searches the tree for new candidates. Where many
// stray at once, all is done afresh, which is quicker than searching for each.
#pragma once

#include "box_set.hpp"
#include "box_tree.hpp"

namespace orrery::collision {

class TreeMethod {
public:
    // Each is called after `set` has been changed.
    void inserted(const BoxSet& set, std::uint32_t number);
    void moved(const BoxSet& set, std::uint32_t number, const Box& before) {
        if (!territories_[number].contains(set.boxes[number])) resettle(set, number, before);
    }
    void filterChanged(std::uint32_t number) { markStray(number); }
    void removed(std::uint32_t number);

    void findPairs(const BoxSet& set, Buffer<Pair>& pairs);

    /// Of the territories.
    const BoxTree& tree() const { return tree_; }

private:
    void resettle(const BoxSet& set, std::uint32_t number, const Box& before);
    void markStray(std::uint32_t number);
    void rebuild(const BoxSet& set);
    void searchForAll(const BoxSet& set);
    void searchForStrays(const BoxSet& set);
    void replaceCandidatesOfStrays();

    std::vector<Box> territories_; ///< by number
    BoxTree tree_;
    Buffer<Pair> candidates_;

    /// The boxes whose candidates are out of date.
    Buffer<std::uint32_t> strays_;
    std::vector<std::uint8_t> isStray_;

    std::uint64_t wear_ = 0; ///< the work done on the tree since it was built, in visits to nodes
    std::uint32_t stagger_ = 0;

    // Scratch memory
    Buffer<Pair> found_;
    Buffer<Pair> spare_;
};

} // namespace orrery::collision
