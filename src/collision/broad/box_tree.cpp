#include "box_tree.hpp"

#include "lanes.hpp"

#include <bit>
#include <cstring>

namespace orrery::collision {
namespace {

/// A box in every lane.
struct Spread {
    Spread() = default;
    explicit Spread(const Box& box)
        : min{Lanes(box.min.x), Lanes(box.min.y), Lanes(box.min.z)},
          max{Lanes(box.max.x), Lanes(box.max.y), Lanes(box.max.z)} {}

    std::array<Lanes, 3> min;
    std::array<Lanes, 3> max;
};

/// A bit for each of a node's children that meets the box.
template <class Node, class Before> std::uint32_t childrenMeeting(const Node& node, const Spread& box, Before before) {
    const auto half = [&](std::size_t first) {
        const auto along = [&](std::size_t axis) {
            return before(load(&node.min[axis][first]), box.max[axis]) &
                   before(box.min[axis], load(&node.max[axis][first]));
        };
        return bitsOf(along(0) & along(1) & along(2));
    };
    return half(0) | half(4) << 4;
}

/// For each set of children, their numbers in a row, as they stand in a `Visit`.
struct ChildLists {
    std::array<std::array<std::uint32_t, 8>, 256> bits{};
    std::array<std::uint8_t, 256> count{};
};

constexpr ChildLists childLists = [] {
    ChildLists lists;
    for (std::uint32_t set = 0; set < 256; ++set) {
        for (std::uint32_t child = 0; child < 8; ++child) {
            if (((set >> child) & 1) != 0) lists.bits[set][lists.count[set]++] = child * BoxTree::batchSize;
        }
    }
    return lists;
}();

} // namespace

Box BoxTree::Node::box(std::uint32_t child) const {
    return {{min[0][child], min[1][child], min[2][child]}, {max[0][child], max[1][child], max[2][child]}};
}

void BoxTree::Node::set(std::uint32_t child, const Box& box) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        min[axis][child] = box.min[static_cast<int>(axis)];
        max[axis][child] = box.max[static_cast<int>(axis)];
    }
}

Box BoxTree::Node::bounds() const {
    Box all;
    for (std::uint32_t child = 0; child < width; ++child) all.include(box(child));
    return all;
}

// ---- Changes

void BoxTree::build(std::span<const Box> boxes, std::uint32_t spareSlots) {
    CurvePlace* places = places_.room(boxes.size());
    std::uint32_t count = 0;
    for (std::uint32_t number = 0; number < boxes.size(); ++number) {
        if (!boxes[number].empty()) places[count++] = {0, number};
    }
    sortAlongHilbertCurve({places, count}, boxes, sparePlaces_);

    slotCount_ = count + spareSlots;
    numbers_.resize(slotCount_); // has `add` find the memory there
    numbers_.resize(count);
    slots_.resize(boxes.size());
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        numbers_[slot] = places[slot].number;
        slots_[places[slot].number] = slot;
    }

    levels_ = 0;
    for (std::uint32_t children = std::max(slotCount_, 2u); children > 1; ++levels_) {
        children = (children + width - 1) / width;
        levelStarts_[levels_ + 1] = levelStarts_[levels_] + children;
    }
    nodes_.resize(levelStarts_[levels_]);

    for (std::uint32_t slot = 0; slot < levelStarts_[1] * width; ++slot) {
        node(0, slot / width).set(slot % width, slot < count ? boxes[numbers_[slot]] : Box{});
    }
    for (std::size_t level = 1; level < levels_; ++level) {
        const std::uint32_t children = levelStarts_[level] - levelStarts_[level - 1];
        for (std::uint32_t child = 0; child < (levelStarts_[level + 1] - levelStarts_[level]) * width; ++child) {
            node(level, child / width).set(child % width, child < children ? node(level - 1, child).bounds() : Box{});
        }
    }
}

bool BoxTree::add(std::uint32_t number, const Box& box) {
    if (numbers_.size() == slotCount_) return false;
    if (number >= slots_.size()) slots_.resize(number + 1);
    slots_[number] = static_cast<std::uint32_t>(numbers_.size());
    numbers_.push_back(number);
    move(number, box);
    return true;
}

void BoxTree::move(std::uint32_t number, const Box& box) {
    std::uint32_t place = slots_[number];
    node(0, place / width).set(place % width, box);
    for (std::size_t level = 1; level < levels_; ++level) {
        place /= width;
        Node& above = node(level, place / width);
        Box widened = above.box(place % width);
        if (widened.contains(box)) return;
        widened.include(box);
        above.set(place % width, widened);
    }
}

void BoxTree::remove(std::uint32_t number) {
    const std::uint32_t slot = slots_[number];
    node(0, slot / width).set(slot % width, {});
    numbers_[slot] = none;
}

// ---- One query at a time

template <class Children, class Leaf>
void BoxTree::walk(std::size_t level, std::uint32_t place, const Children& children, const Leaf& leaf) const {
    for (std::uint32_t left = children(node(level, place)); left != 0; left &= left - 1) {
        const std::uint32_t child = place * width + static_cast<std::uint32_t>(std::countr_zero(left));
        if (level == 0) {
            leaf(numbers_[child]);
        } else {
            walk(level - 1, child, children, leaf);
        }
    }
}

void BoxTree::eachTouching(const Box& area, FunctionRef<void(std::uint32_t)> found) const {
    if (levels_ == 0) return;
    // An endless area would touch the empty boxes of unused children.
    const Spread spread{{glm::max(area.min, -1e38f), glm::min(area.max, 1e38f)}};
    walk(levels_ - 1, 0, [&](const Node& node) { return childrenMeeting(node, spread, std::less_equal{}); }, found);
}

void BoxTree::eachInFrustum(const Frustum& frustum, FunctionRef<void(std::uint32_t)> found) const {
    if (levels_ == 0) return;
    const auto children = [&](const Node& node) {
        const auto half = [&](std::size_t first) {
            LaneTest inside = load(&node.min[0][first]) <= load(&node.max[0][first]);
            for (const Vec4 plane : frustum.planes) {
                const auto along = [&](std::size_t axis, float normal) {
                    return load(&(normal > 0 ? node.max : node.min)[axis][first]) * normal;
                };
                // The sum of `Frustum::mayContain`, in its order.
                inside = inside & (along(0, plane.x) + along(1, plane.y) + along(2, plane.z) >= Lanes(-plane.w));
            }
            return bitsOf(inside);
        };
        return half(0) | half(4) << 4;
    };
    walk(levels_ - 1, 0, children, found);
}

void BoxTree::eachOnPath(const Path& path, float limit, FunctionRef<float(std::uint32_t)> found) const {
    if (levels_ > 0) walkPath(levels_ - 1, 0, path, limit, found);
}

void BoxTree::walkPath(std::size_t level, std::uint32_t place, const Path& path, float& limit,
                       FunctionRef<float(std::uint32_t)> found) const {
    const Node& here = node(level, place);
    std::array<float, width> enterings{};
    std::uint32_t left = 0;
    for (const std::uint32_t first : {0u, 4u}) {
        Lanes entering(0.f);
        Lanes leaving(limit);
        for (int axis = 0; axis < 3; ++axis) {
            const auto side = [&](bool high) {
                return load(&(high ? here.max : here.min)[static_cast<std::size_t>(axis)][first]);
            };
            entering = xsimd::max(entering, (side(path.backwards[axis]) - path.front[axis]) * path.inverse[axis]);
            leaving = xsimd::min(leaving, (side(!path.backwards[axis]) - path.rear[axis]) * path.inverse[axis]);
        }
        entering = entering / Path::slack;
        entering.store_unaligned(&enterings[first]);
        left |= bitsOf((entering <= leaving) & (load(&here.min[0][first]) <= load(&here.max[0][first]))) << first;
    }

    while (left != 0) {
        auto nearest = static_cast<std::uint32_t>(std::countr_zero(left));
        for (std::uint32_t others = left & (left - 1); others != 0; others &= others - 1) {
            const auto child = static_cast<std::uint32_t>(std::countr_zero(others));
            if (enterings[child] < enterings[nearest]) nearest = child;
        }
        if (enterings[nearest] > limit) return;
        left ^= 1u << nearest;
        if (level == 0) {
            limit = found(numbers_[place * width + nearest]);
        } else {
            walkPath(level - 1, place * width + nearest, path, limit, found);
        }
    }
}

// ---- Many at a time

BoxTree::Found BoxTree::search(std::span<const Query> queries) {
    if (levels_ == 0) return {};
    std::array<Spread, batchSize> boxes;
    std::array<std::uint32_t, batchSize> firstSlots;
    Visit* visits = visits_[levels_ % 2].room(batchSize);
    for (std::uint32_t query = 0; query < queries.size(); ++query) {
        boxes[query] = Spread{queries[query].box};
        firstSlots[query] = queries[query].firstSlot;
        visits[query] = {query};
    }

    std::size_t count = queries.size();
    std::size_t nodesVisited = 0;
    for (std::size_t level = levels_; level-- > 0;) {
        const Node* nodes = &node(level, 0);
        Visit* const next = visits_[level % 2].room((count + 1) * width);
        Visit* end = next;
        for (std::size_t i = 0; i < count; ++i) {
            const Node& ahead = nodes[visits[std::min(i + 12, count - 1)].place()];
            for (const auto* line : {ahead.min[0].data(), ahead.min[2].data(), ahead.max[1].data()})
                detail::prefetch(line);

            const Visit visit = visits[i];
            const std::uint32_t firstChild = visit.place() * width;
            const std::uint32_t tooEarly = std::max(firstSlots[visit.query()] >> (3 * level), firstChild) - firstChild;
            const std::uint32_t set =
                childrenMeeting(nodes[visit.place()], boxes[visit.query()], std::less{}) & (0xffu << tooEarly);

            std::array<std::uint32_t, width> children = childLists.bits[set];
            for (std::uint32_t& bits : children) bits += firstChild * std::uint32_t{batchSize} + visit.query();
            std::memcpy(end, children.data(), sizeof children);
            end += childLists.count[set];
        }
        nodesVisited += count;
        visits = next;
        count = static_cast<std::size_t>(end - next);
    }
    return {{visits, count}, nodesVisited};
}

} // namespace orrery::collision
