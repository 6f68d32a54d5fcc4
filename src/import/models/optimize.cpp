#include "model_import.hpp"

#include <orrery/assets/mesh_lods.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace orrery {
namespace {

constexpr unsigned unused = ~0u;

/// Sorts a mesh's vertices into groups of those that are alike. meshoptimizer compares 256 bytes of a vertex at most,
/// so attributes are compared one at a time: each pass splits the groups that the passes before it found.
class VertexGroups {
public:
    explicit VertexGroups(const Mesh& mesh) : groups(mesh.vertices.size()), indices_(mesh.indices) {
        // meshoptimizer takes only whole triangles, which the indices of points and lines need not make.
        indices_.resize((indices_.size() + 2) / 3 * 3, indices_.back());
    }

    /// By the first `bytes` of each value.
    template <class T> void split(const std::vector<T>& values, std::size_t bytes = sizeof(T)) {
        if (values.empty()) return;
        const std::vector<unsigned> before = groups;
        const std::array<meshopt_Stream, 2> streams{
            {{before.data(), sizeof(unsigned), sizeof(unsigned)}, {values.data(), bytes, sizeof(T)}}};
        count = meshopt_generateVertexRemapMulti(groups.data(), indices_.data(), indices_.size(), groups.size(),
                                                 streams.data(), streams.size());
    }

    /// Gives the mesh one vertex for each group.
    void weld(Mesh& mesh) const {
        const auto move = [&]<class T>(std::vector<T>& values) {
            if (values.empty()) return;
            std::vector<T> moved(count);
            for (std::size_t i = 0; i < values.size(); ++i) {
                if (groups[i] != unused) moved[groups[i]] = values[i];
            }
            values = std::move(moved);
        };
        move(mesh.vertices);
        move(mesh.influences);
        move(mesh.tangents);
        move(mesh.secondUvs);
        for (std::vector<Shift>& morph : mesh.morphs) move(morph);
        for (std::uint32_t& index : mesh.indices) index = groups[index];
    }

    std::vector<unsigned> groups; ///< of each vertex, numbered in the order that the indices first come to them
    std::size_t count = 0;

private:
    std::vector<std::uint32_t> indices_;
};

/// Groups the vertices by all but their tangents and second UVs.
VertexGroups groupByShape(const Mesh& mesh) {
    VertexGroups groups{mesh};
    groups.split(mesh.vertices);
    groups.split(mesh.influences);
    for (const std::vector<Shift>& morph : mesh.morphs) groups.split(morph, offsetof(Shift, tangent));
    return groups;
}

/// The numbers of the triangles, sorted by their indices.
std::vector<std::size_t> sortedTriangles(std::span<const std::uint32_t> indices) {
    std::vector<std::size_t> order(indices.size() / 3);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        return std::tuple{indices[3 * i], indices[3 * i + 1], indices[3 * i + 2], i};
    });
    return order;
}

/// Tangents and second UVs have no say in the order. Colliders are built from packed meshes, and stored replays depend
/// on the order of their triangles.
void orderTriangles(Mesh& mesh) {
    Mesh shape{mesh.vertices, mesh.indices};
    groupByShape(mesh).weld(shape);
    std::vector<std::uint32_t>& indices = shape.indices;
    const std::vector<std::size_t> from = sortedTriangles(indices);

    constexpr float maxCacheCost = 1.05f; // the vertex cache may get 5% worse in return for less overdraw
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), shape.vertices.size());
    meshopt_optimizeOverdraw(indices.data(), indices.data(), indices.size(), &shape.vertices[0].position.x,
                             shape.vertices.size(), sizeof(Vertex), maxCacheCost);

    const std::vector<std::size_t> to = sortedTriangles(indices);
    for (std::size_t i = 0; i < from.size(); ++i) std::copy_n(&mesh.indices[3 * from[i]], 3, &indices[3 * to[i]]);
    mesh.indices = std::move(indices);
}

} // namespace

void optimize(Mesh& mesh, bool keepTriangleOrder) {
    if (mesh.indices.empty()) return;
    mesh.lods.clear();
    if (!mesh.hasTangents()) mesh.tangents.clear();
    if (!mesh.hasSecondUvs()) mesh.secondUvs.clear();
    for (Vertex& vertex : mesh.vertices) { // meshoptimizer compares bits, and this makes -0 into 0
        vertex.position += 0.f;
        vertex.normal += 0.f;
    }
    if (!keepTriangleOrder && mesh.triangles() > 0) orderTriangles(mesh);

    // Vertices come out in the order of their first use, which is the best for fetching them.
    VertexGroups groups = groupByShape(mesh);
    groups.split(mesh.secondUvs);
    groups.split(mesh.tangents);
    if (mesh.hasTangents()) {
        for (const std::vector<Shift>& morph : mesh.morphs) groups.split(morph);
    }
    groups.weld(mesh);
}

void addPackedLods(Model& model) {
    for (Model::Surface& surface : model.surfaces) {
        Mesh& mesh = surface.mesh;
        mesh.lods = generateLods(mesh);
        if (surface.material.blend == Blend::alpha) continue; // the order of its triangles shows
        for (Mesh::Lod& level : mesh.lods) {
            std::vector<std::uint32_t>& indices = level.indices;
            meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), mesh.vertices.size());
        }
    }
}

} // namespace orrery
