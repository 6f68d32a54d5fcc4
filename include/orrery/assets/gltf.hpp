#pragma once

#include <orrery/assets/model.hpp>
#include <orrery/core/files.hpp>

#include <string>

namespace orrery {

inline constexpr std::size_t maxModelVertices = std::size_t{1} << 24;

/// Reads a .glb or .gltf file, and the files beside it that it names, through `read`; by default from disk.
///
/// It takes the scene's nodes, meshes, materials, skins, morph targets and animations. It leaves out cameras, lights,
/// points and lines, occlusion maps, and second sets of coordinates and joints. A texture that cannot be read is a
/// warning. `imageFiles` is given each of the model's images as it was encoded.
Result<Model> loadGltf(const std::string& path, const FileReader& read = {}, std::vector<Bytes>* imageFiles = nullptr);

/// How a .glb file is to hold an image that is already encoded.
struct GltfImage {
    std::string path{}; ///< from the .glb file's folder to a file of its own
    Bytes bytes{};      ///< or else, what goes inside
};

/// Writes a model as a .glb file, which any 3D program opens. With no `images` the model's own go inside as PNG.
Bytes encodeGlb(const Model& model, std::span<const GltfImage> images = {});

} // namespace orrery
