// Simplifies a mesh by meshoptimizer's edge collapses, in order of quadric error: Garland and Heckbert, "Surface
// Simplification Using Quadric Error Metrics", 1997. No vertex moves, so each level is only a list of indices.
//
// meshoptimizer stops at a vertex that more than two sets of attributes share, which on a flat-shaded mesh is every
// one. So it is given welded points, and each corner of the result then takes one of the vertices at its point.
#pragma once

#include <orrery/assets/mesh.hpp>

namespace orrery::lods {

using Indices = std::vector<std::uint32_t>;

/// Whether the seams between texture charts, and between colours, hold. Those between normals never do.
enum class Seams : std::uint8_t { kept, crossed };

/// For each vertex, the number of its welded point. Those that `indices` does not use have `UINT32_MAX`.
Indices weldedPoints(const Mesh& mesh, std::span<const std::uint32_t> indices, Seams seams);

class EdgeCollapser {
public:
    /// `source` is triangles among the mesh's vertices, at least one. Both must outlive it.
    EdgeCollapser(const Mesh& mesh, std::span<const std::uint32_t> source, Seams seams);

    struct Simplified {
        Indices indices;
        float quadricError = 0; ///< a mean distance in the mesh's units, which the greatest may be several times
    };

    /// Stops at whichever limit comes first.
    Simplified simplify(float maxQuadricError, std::size_t minTriangles = 0) const;

    /// Keeps one of the source's vertices in every later result. Returns whether it was free before.
    bool lock(std::uint32_t vertex);

private:
    std::uint32_t vertexFor(std::uint32_t point, Vec3 centroid, Vec3 normal) const;

    const Mesh& mesh_;
    std::span<const std::uint32_t> source_;
    Indices pointOf_;
    Indices welded_;           ///< the source, as points
    std::vector<Vec3> points_; ///< and then the copies that lock some
    std::vector<std::uint8_t> locked_;
    std::vector<std::uint8_t> shared_; ///< whether more than one vertex is at each point

    // The source's corners at each point, as linked lists.
    Indices firstCorner_;
    Indices nextCorner_;
};

} // namespace orrery::lods
