#include "triangle_tree.hpp"

#include <algorithm>

namespace orrery::lods {

float Corners::width() const {
    const float longest = std::sqrt(largest({glm::dot(b - a, b - a), glm::dot(c - b, c - b), glm::dot(a - c, a - c)}));
    return longest > 0 ? glm::length(across()) / longest : 0;
}

Vec3 Corners::nearestTo(Vec3 point) const {
    const Vec3 normal = unitOrZero(across());
    const std::array<Vec3, 3> from{a - point, b - point, c - point};
    const Vec3 areas =
        normal * Mat3{glm::cross(from[1], from[2]), glm::cross(from[2], from[0]), glm::cross(from[0], from[1])};
    const float area = areas.x + areas.y + areas.z;
    if (largest(-areas) <= 0 && area > 0) return areas / area;

    // The point is not over the triangle, so the nearest is on an edge.
    Vec3 weights{1, 0, 0};
    float least = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t next = (i + 1) % 3;
        const Vec3 edge = from[next] - from[i];
        const float squaredLength = glm::dot(edge, edge);
        const float along = squaredLength > 0 ? std::clamp(-glm::dot(from[i], edge) / squaredLength, 0.f, 1.f) : 0;
        const Vec3 offset = from[i] + edge * along;
        if (glm::dot(offset, offset) >= least) continue;
        least = glm::dot(offset, offset);
        weights = Vec3{0};
        weights[static_cast<int>(i)] = 1 - along;
        weights[static_cast<int>(next)] = along;
    }
    return weights;
}

TriangleTree::TriangleTree(const Mesh& mesh, std::span<const std::uint32_t> indices, float reach) {
    std::vector<Node> leaves(indices.size() / 3);
    for (std::uint32_t triangle = 0; triangle < leaves.size(); ++triangle) {
        const auto [a, b, c] = Corners::of(mesh, &indices[std::size_t{3} * triangle]);
        leaves[triangle] = {Box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}.grown(reach), 0, triangle};
    }
    nodes_.reserve(2 * leaves.size());
    if (!leaves.empty()) build(leaves);
}

/// Splits the longest side of the box round the leaves' centres in the middle.
void TriangleTree::build(std::span<Node> leaves) {
    const std::size_t own = nodes_.size();
    nodes_.push_back(leaves[0]);
    if (leaves.size() > 1) {
        Box centers;
        for (const Node& leaf : leaves) {
            nodes_[own].box.include(leaf.box);
            centers.include(leaf.box.center());
        }
        int axis = 0;
        while (centers.size()[axis] < largest(centers.size())) ++axis;
        const float middle = centers.center()[axis];
        const auto isLow = [&](const Node& leaf) { return leaf.box.center()[axis] < middle; };
        auto low = static_cast<std::size_t>(std::partition(leaves.begin(), leaves.end(), isLow) - leaves.begin());
        if (low == 0 || low == leaves.size()) low = leaves.size() / 2;
        build(leaves.first(low));
        build(leaves.subspan(low));
    }
    nodes_[own].end = static_cast<std::uint32_t>(nodes_.size());
}

} // namespace orrery::lods
