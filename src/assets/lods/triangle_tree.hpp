// A bounding volume hierarchy (BVH) that finds the triangles near a point. The collision module has a richer one, but
// assets come below that.
#pragma once

#include <orrery/assets/mesh.hpp>

namespace orrery::lods {

inline Vec3 unitOrZero(Vec3 vector) {
    const float length = glm::length(vector);
    return length > 0 ? vector / length : vector;
}

struct Corners {
    Vec3 a;
    Vec3 b;
    Vec3 c;

    static Corners of(const Mesh& mesh, const std::uint32_t* three) {
        return {mesh.vertices[three[0]].position, mesh.vertices[three[1]].position, mesh.vertices[three[2]].position};
    }

    Vec3 centroid() const { return (a + b + c) / 3.f; }
    Vec3 across() const { return glm::cross(b - a, c - a); } ///< its normal, times twice its area
    Vec3 at(Vec3 weights) const { return a * weights.x + b * weights.y + c * weights.z; }

    /// Its least altitude.
    float width() const;

    /// The barycentric coordinates of its nearest point to another.
    Vec3 nearestTo(Vec3 point) const;
};

class TriangleTree {
public:
    /// It finds the triangles whose boxes are within `reach` of a point.
    TriangleTree(const Mesh& mesh, std::span<const std::uint32_t> indices, float reach);

    /// Calls `test(triangle)` for each of those until it returns true, and says whether it did.
    template <class Test> bool anyNear(Vec3 point, Test test) const {
        for (std::uint32_t i = 0; i < nodes_.size();) {
            const Node& node = nodes_[i];
            const bool inside = node.box.contains({point, point});
            if (inside && node.end == i + 1 && test(node.triangle)) return true;
            i = inside ? i + 1 : node.end;
        }
        return false;
    }

private:
    /// Nodes are in depth-first order, so a search needs no stack.
    struct Node {
        Box box;
        std::uint32_t end = 0;      ///< of its descendants
        std::uint32_t triangle = 0; ///< of a leaf
    };

    void build(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

} // namespace orrery::lods
