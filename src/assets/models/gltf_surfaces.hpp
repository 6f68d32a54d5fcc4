#pragma once

#include "gltf_material_read.hpp"

namespace orrery {

/// Makes a model's surfaces of a file's primitives, with their materials and variants.
class GltfSurfaces {
public:
    /// Gives the model the names of the variants.
    GltfSurfaces(GltfSource& source, Model& model, std::vector<Bytes>* imageFiles);

    /// The indices of a mesh's surfaces. Each mesh is read once.
    Result<std::vector<std::uint32_t>> of(int mesh);

private:
    Result<> add(const tinygltf::Primitive& primitive);
    Result<> wear(int material, std::vector<GltfMaterial>& worn);
    Result<> readVariants(const tinygltf::Primitive& primitive, Model::Surface& surface,
                          std::vector<GltfMaterial>& worn);
    tinygltf::Primitive chooseUvSets(const tinygltf::Primitive& primitive, std::span<GltfMaterial> worn);

    GltfSource& source_;
    Model& model_;
    GltfImages images_;
    std::map<int, std::vector<std::uint32_t>> meshes_;
    std::size_t variantMaterials_ = 0;
};

} // namespace orrery
