#include "edge_collapser.hpp"

#include "triangle_tree.hpp"

#include <orrery/core/hash.hpp>

#include <meshoptimizer.h>

#include <utility>

namespace orrery::lods {

Indices weldedPoints(const Mesh& mesh, std::span<const std::uint32_t> indices, Seams seams) {
    struct Key {
        Vec3 position;
        std::uint32_t attributes;
    };
    std::vector<Key> keys(mesh.vertices.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Vertex& vertex = mesh.vertices[i];
        Hasher hasher;
        if (seams == Seams::kept)
            hasher.add(vertex.uv, vertex.color, mesh.hasSecondUvs() ? mesh.secondUvs[i] : Vec2{0});
        if (!mesh.influences.empty()) hasher.add(mesh.influences[i]);
        for (const std::vector<Shift>& morph : mesh.morphs) hasher.add(morph[i].position);
        keys[i] = {vertex.position + 0.f, static_cast<std::uint32_t>(hasher.value())}; // adding 0 makes -0 into 0
    }
    Indices points(keys.size());
    meshopt_generateVertexRemap(points.data(), indices.data(), indices.size(), keys.data(), keys.size(), sizeof(Key));
    return points;
}

EdgeCollapser::EdgeCollapser(const Mesh& mesh, std::span<const std::uint32_t> source, Seams seams)
    : mesh_(mesh),
      source_(source),
      pointOf_(weldedPoints(mesh, source, seams)),
      welded_(source.size()),
      locked_(mesh.vertices.size()),
      shared_(mesh.vertices.size()),
      firstCorner_(mesh.vertices.size(), UINT32_MAX),
      nextCorner_(source.size()) {
    for (std::uint32_t corner = 0; corner < source.size(); ++corner) {
        const std::uint32_t point = welded_[corner] = pointOf_[source[corner]];
        if (point == points_.size()) points_.push_back(mesh.vertices[source[corner]].position + 0.f);
        const std::uint32_t next = nextCorner_[corner] = std::exchange(firstCorner_[point], corner);
        if (next != UINT32_MAX && source[next] != source[corner]) shared_[point] = 1;
    }
}

// meshoptimizer 0.18 has no list of locked vertices, but it never moves a position that three vertices have.
bool EdgeCollapser::lock(std::uint32_t vertex) {
    const std::uint32_t point = pointOf_[vertex];
    if (std::exchange(locked_[point], 1) != 0) return false;
    const Vec3 position = points_[point];
    points_.push_back(position);
    points_.push_back(position);
    return true;
}

/// That of the source's triangle which is most like the new one, in where it lies from the point and how it faces. So
/// a triangle that no collapse has touched keeps its own vertices.
std::uint32_t EdgeCollapser::vertexFor(std::uint32_t point, Vec3 centroid, Vec3 normal) const {
    std::uint32_t best = firstCorner_[point];
    if (shared_[point] == 0) return source_[best];

    constexpr int maxCandidates = 256; // so that the hub of a huge fan does not take quadratic time
    const Vec3 inwards = unitOrZero(centroid - points_[point]);
    float bestLikeness = -2;
    std::uint32_t corner = best;
    for (int tried = 0; corner != UINT32_MAX && tried < maxCandidates; corner = nextCorner_[corner], ++tried) {
        const Corners old = Corners::of(mesh_, &source_[corner - corner % 3]);
        const float likeness =
            glm::dot(unitOrZero(old.centroid() - points_[point]), inwards) + glm::dot(unitOrZero(old.across()), normal);
        if (likeness <= bestLikeness) continue;
        bestLikeness = likeness;
        best = corner;
    }
    return source_[best];
}

EdgeCollapser::Simplified EdgeCollapser::simplify(float maxQuadricError, std::size_t minTriangles) const {
    const float extent = meshopt_simplifyScale(&points_[0].x, points_.size(), sizeof(Vec3));
    Simplified result{Indices(welded_.size())};
    Indices& indices = result.indices;
    indices.resize(meshopt_simplify(indices.data(), welded_.data(), welded_.size(), &points_[0].x, points_.size(),
                                    sizeof(Vec3), 3 * minTriangles, extent > 0 ? maxQuadricError / extent : 0, 0,
                                    &result.quadricError));
    result.quadricError *= extent;

    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const Corners made{points_[indices[first]], points_[indices[first + 1]], points_[indices[first + 2]]};
        const Vec3 normal = unitOrZero(made.across());
        for (std::uint32_t& index : std::span{indices}.subspan(first, 3))
            index = vertexFor(index, made.centroid(), normal);
    }
    return result;
}

} // namespace orrery::lods
