#include "tree_method.hpp"

namespace orrery::collision {
namespace {

// A larger territory means fewer searches and more candidates. The total changes slowly around these values.
constexpr float stepsAhead = 20;
constexpr float longestStretch = 1; ///< times the box's longest edge, which bounds the candidates of a fast box

// Building costs about as much as six visits for each box. Building again after several times that bounds both the
// share of the time that goes to building and the time that is lost to a worn tree, with no need to judge its shape.
constexpr std::uint64_t wearPerBox = 48;
constexpr std::uint64_t wearOfMove = 8;

/// `share`, from 0.5 to 1, keeps boxes that set off together from straying together.
Box territoryOf(const Box& box, Vec3 step, float share) {
    const float speed = largest(glm::abs(step));
    const float room = longestStretch * largest(box.size());
    if (speed * 3 >= room) return box; // it would leave at once, or has been teleported

    const Vec3 ahead = step * (share * (speed * stepsAhead <= room ? stepsAhead : room / speed));
    const float swerve = speed;
    return {box.min + glm::min(ahead, 0.f) - swerve, box.max + glm::max(ahead, 0.f) + swerve};
}

std::uint64_t keyOf(Pair pair) {
    return std::uint64_t{pair.first} << 32 | pair.second;
}

} // namespace

void TreeMethod::inserted(const BoxSet& set, std::uint32_t number) {
    territories_.resize(set.numbers());
    isStray_.resize(set.numbers());
    strays_.room(set.numbers());
    territories_[number] = set.boxes[number]; // most things never move
    markStray(number);
    if (!tree_.add(number, territories_[number])) rebuild(set);
}

void TreeMethod::resettle(const BoxSet& set, std::uint32_t number, const Box& before) {
    const Box& box = set.boxes[number];
    stagger_ += 0x9e3779b9; // the golden ratio spreads its multiples most evenly
    territories_[number] =
        territoryOf(box, box.center() - before.center(), 0.5f + static_cast<float>(stagger_ >> 24) / 512);
    markStray(number);
    tree_.move(number, territories_[number]);
    wear_ += wearOfMove;
    if (wear_ > 2 * wearPerBox * set.count) rebuild(set); // for an owner who makes queries and never asks for pairs
}

void TreeMethod::removed(std::uint32_t number) {
    territories_[number] = {};
    markStray(number);
    tree_.remove(number);
}

void TreeMethod::markStray(std::uint32_t number) {
    if (isStray_[number] == 0) strays_.push(number);
    isStray_[number] = 1;
}

void TreeMethod::rebuild(const BoxSet& set) {
    tree_.build(territories_, set.count / 8 + 8);
    wear_ = 0;
}

void TreeMethod::findPairs(const BoxSet& set, Buffer<Pair>& pairs) {
    if (strays_.size() > set.count / 3) {
        searchForAll(set);
    } else if (strays_.size() > 0) {
        searchForStrays(set);
        replaceCandidatesOfStrays();
    }
    for (const std::uint32_t number : strays_.items()) isStray_[number] = 0;
    strays_.clear();

    const Box* boxes = set.boxes.data();
    Pair* const kept = pairs.room(candidates_.size());
    std::size_t count = 0;
    for (const Pair pair : candidates_.items()) {
        kept[count] = pair;
        count += overlapsWithNoBranch(boxes[pair.first], boxes[pair.second]) ? 1 : 0;
    }
    pairs.setSize(count);
}

/// In the tree's own order, each box looking only at those after it.
void TreeMethod::searchForAll(const BoxSet& set) {
    rebuild(set);
    candidates_.clear();
    const std::span<const std::uint32_t> numbers = tree_.numbers();
    std::array<BoxTree::Query, BoxTree::batchSize> queries;
    for (std::uint32_t first = 0; first < set.count; first += BoxTree::batchSize) {
        const std::uint32_t count = std::min<std::uint32_t>(BoxTree::batchSize, set.count - first);
        for (std::uint32_t i = 0; i < count; ++i) queries[i] = {territories_[numbers[first + i]], first + i + 1};
        for (const BoxTree::Visit overlap : tree_.search({queries.data(), count}).overlaps) {
            set.offer(numbers[first + overlap.query()], numbers[overlap.place()], candidates_);
        }
    }
    set.sort(candidates_, spare_);
}

void TreeMethod::searchForStrays(const BoxSet& set) {
    std::array<BoxTree::Query, BoxTree::batchSize> queries;
    found_.room(candidates_.size()); // it comes in bursts, which would otherwise allocate long after the start
    for (std::span<const std::uint32_t> left = strays_.items(); !left.empty();) {
        if (wear_ > wearPerBox * set.count) rebuild(set);
        const std::span<const std::uint32_t> batch = left.first(std::min(BoxTree::batchSize, left.size()));
        left = left.subspan(batch.size());

        for (std::size_t i = 0; i < batch.size(); ++i) queries[i] = {territories_[batch[i]]};
        const BoxTree::Found found = tree_.search({queries.data(), batch.size()});
        wear_ += found.nodesVisited;
        for (const BoxTree::Visit overlap : found.overlaps) {
            const std::uint32_t stray = batch[overlap.query()];
            const std::uint32_t other = tree_.numbers()[overlap.place()];
            if (isStray_[other] == 0 || stray < other) set.offer(stray, other, found_); // two strays find each other
        }
    }
    set.sort(found_, spare_);
}

void TreeMethod::replaceCandidatesOfStrays() {
    found_.push({UINT32_MAX, UINT32_MAX}); // ends the merge
    const Pair* fresh = found_.items().data();
    const std::uint8_t* isStray = isStray_.data();
    Pair* const merged = spare_.room(candidates_.size() + found_.size());
    Pair* end = merged;
    for (const Pair pair : candidates_.items()) {
        while (keyOf(*fresh) < keyOf(pair)) *end++ = *fresh++;
        *end = pair;
        end += 1 - (isStray[pair.first] | isStray[pair.second]);
    }
    while (fresh->first != UINT32_MAX) *end++ = *fresh++;

    std::swap(candidates_, spare_);
    candidates_.setSize(static_cast<std::size_t>(end - merged));
    spare_.clear();
    found_.clear();
}

} // namespace orrery::collision
