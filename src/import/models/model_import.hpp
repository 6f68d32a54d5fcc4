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
};

// Their errors do not name the file.
Result<ImportedModel> readWithAssimp(Conversion& conversion, ByteSpan bytes);
Result<ImportedModel> readMd2(Conversion& conversion, ByteSpan bytes);

/// Gives each corner its own vertex, with the mean normal of the faces that meet there without a crease.
void addSmoothNormals(Mesh& mesh);

/// Joins vertices that are the same, and orders triangles and vertices for the GPU's caches. No triangle is lost.
void optimize(Mesh& mesh, bool keepTriangleOrder);

} // namespace orrery
