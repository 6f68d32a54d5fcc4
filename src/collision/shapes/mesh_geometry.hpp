#pragma once

#include "../broad/box_tree.hpp"
#include "../doubles.hpp"

#include <orrery/collision/triangle_mesh.hpp>

namespace orrery {

/// In the mesh's own space.
struct TriangleMesh::Geometry {
    std::vector<std::array<Vec3, 3>> triangles;
    collision::BoxTree tree;
    Box bounds;
    std::uint64_t hash = 0;

    std::array<collision::DVec3, 3> placed(std::uint32_t number, const Placement& placement) const {
        const collision::DMat3 axes = placement.axes;
        const auto place = [&](Vec3 corner) {
            return collision::DVec3{placement.position} + axes * collision::DVec3{corner};
        };
        return {place(triangles[number][0]), place(triangles[number][1]), place(triangles[number][2])};
    }
};

} // namespace orrery
