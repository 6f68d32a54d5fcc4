#pragma once

#include <orrery/core/bounds.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/transform.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace orrery {

struct Vertex {
    Vec3 position{0};
    Vec3 normal = up;
    Vec2 uv{0};    ///< (0, 0) is the image's top left
    Color color{}; ///< multiplies the material's
};

/// The skinning weights of a vertex, for up to four joints.
struct Influence {
    Vec4 joints{0};           ///< indices into the skin
    Vec4 weights{1, 0, 0, 0}; ///< which add up to 1
};

/// What one morph target adds to a vertex, at a weight of 1.
struct Shift {
    Vec3 position{0};
    Vec3 normal{0};
    Vec3 tangent{0};
};

/// An indexed list of triangles, or else of lines or points. Front faces are wound anticlockwise.
struct Mesh {
    enum class Topology : std::uint8_t { triangles, lines, points };

    /// A level of detail (LOD): fewer triangles among the same vertices. `generateLods` makes them, and so does
    /// packing.
    struct Lod {
        float error = 0; ///< the size of the detail that it loses, in the mesh's units
        std::vector<std::uint32_t> indices{};
        std::uint64_t madeFrom = 0; ///< if not 0, it is drawn only while the mesh has this `shapeHash`
    };

    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
    std::vector<Influence> influences{};      ///< none, or one for each vertex
    std::vector<std::vector<Shift>> morphs{}; ///< each has one for each vertex

    /// None, or one for each vertex. As in glTF, the bitangent is `cross(normal, tangent) * w`. Without them, a normal
    /// map goes by how its coordinates change across the picture. Here and in `secondUvs`, any other count is as none.
    std::vector<Vec4> tangents{};
    std::vector<Vec2> secondUvs{};           ///< none, or one for each vertex
    std::vector<Lod> lods{};                 ///< from fine to coarse
    Topology topology = Topology::triangles; ///< a line takes two indices, and a point one

    bool hasTangents() const { return !tangents.empty() && tangents.size() == vertices.size(); }
    bool hasSecondUvs() const { return !secondUvs.empty() && secondUvs.size() == vertices.size(); }

    /// A hash of its vertices and indices, which is never 0.
    std::uint64_t shapeHash() const;

    std::size_t triangles() const { return topology == Topology::triangles ? indices.size() / 3 : 0; }
    Box bounds() const;

    /// The positions of the vertices, to fit a collision shape to.
    std::vector<Vec3> positions() const;

    /// Converts to flat shading: each triangle gets its own vertices, with its face normal. It drops the `lods`, and
    /// leaves points and lines as they are.
    void flatten();

    /// Replaces the mesh with an open tube along a track (see spline.hpp), with a ring of vertices at each node. u runs
    /// clockwise from a node's top, and v counts the nodes. It allocates nothing if the mesh already has that many
    /// vertices.
    void shapeAsTube(std::span<const Transform> nodes, float radius, int sides);
};

} // namespace orrery
