#include "mesh_geometry.hpp"

#include <orrery/collision/fit.hpp>
#include <orrery/core/assert.hpp>
#include <orrery/core/hash.hpp>

namespace orrery {

Result<TriangleMesh> TriangleMesh::of(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices) {
    if (indices.empty()) return fail("a collision mesh has no triangles");
    if (indices.size() % 3 != 0)
        return fail("a collision mesh has ", indices.size(), " indices, which is no multiple of 3");
    if (indices.size() / 3 > maxTriangles) return fail("a collision mesh has more than ", maxTriangles, " triangles");
    if (const Result<Box> box = fitBox(vertices); !box) return fail("a collision mesh: ", box.error().message);

    auto geometry = std::make_shared<Geometry>();
    geometry->triangles.resize(indices.size() / 3);
    std::vector<Box> boxes(geometry->triangles.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= vertices.size())
            return fail("triangle ", i / 3, " of a collision mesh uses vertex ", indices[i], ", and there are ",
                        vertices.size());
        geometry->triangles[i / 3][i % 3] = vertices[indices[i]];
        boxes[i / 3].include(vertices[indices[i]]);
        geometry->bounds.include(vertices[indices[i]]);
    }
    collision::BoxTree tree;
    tree.build(boxes, 0);
    geometry->tree = tree; // a copy leaves the scratch memory behind
    geometry->hash = hashOf(geometry->triangles);
    return TriangleMesh{std::move(geometry), {}};
}

std::uint32_t TriangleMesh::size() const {
    return static_cast<std::uint32_t>(geometry_->triangles.size());
}

std::array<Vec3, 3> TriangleMesh::triangle(std::uint32_t number) const {
    ORRERY_ASSERT(number < size(), "TriangleMesh::triangle: the mesh has no such triangle");
    const auto corners = geometry_->placed(number, placement_);
    return {corners[0], corners[1], corners[2]};
}

std::tuple<const std::uint64_t&, const Placement&> TriangleMesh::fields() const {
    return {geometry_->hash, placement_};
}

} // namespace orrery
