#pragma once

#include "../texture.hpp"

#include <orrery/assets/model.hpp>

namespace orrery {

/// A model on its way to a .glb file.
struct ImportedModel {
    Model model{};
    std::vector<Texture> textures{}; ///< what its surfaces' image numbers refer to; it has no images of its own

    std::uint32_t add(Texture texture) {
        textures.push_back(std::move(texture));
        return static_cast<std::uint32_t>(textures.size() - 1);
    }

    /// Adds a texture if it is not there yet, and returns its index. A null texture gives nothing.
    std::optional<std::uint32_t> numberOf(const Texture* texture);
};

// Their errors name the file only where they give a line.
Result<ImportedModel> readObj(Conversion& conversion, ByteSpan bytes);
Result<ImportedModel> readWithAssimp(Conversion& conversion, ByteSpan bytes);
Result<ImportedModel> readMd2(Conversion& conversion, ByteSpan bytes);

/// Triangulates a polygon, keeping its winding. It may be concave or non-planar, have collinear vertices, or enclose a
/// hole by a bridge edge that it traverses twice. `corners` are indices of the mesh's vertices.
void addFace(Conversion& conversion, Mesh& mesh, std::span<const std::uint32_t> corners);

bool isDirection(Vec3 normal);

/// Normalises the normals. A vertex without a valid normal gets that of its triangle.
void mendNormals(Mesh& mesh);

/// Gives each corner its own vertex, with the mean normal of the faces that meet there without a crease.
void addSmoothNormals(Mesh& mesh);

/// Welds identical vertices, and reorders the mesh for the GPU's vertex cache, for overdraw and for vertex fetch. No
/// triangle is lost.
void optimize(Mesh& mesh, bool keepTriangleOrder);

/// Gives each mesh its levels of detail, ordered for the vertex cache. Nothing may change the meshes afterwards.
void addPackedLods(Model& model);

} // namespace orrery
