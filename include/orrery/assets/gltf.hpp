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
/// warning.
Result<Model> loadGltf(const std::string& path, const FileReader& read = {});

/// Writes a model as a .glb file, which any 3D program opens.
Bytes encodeGlb(const Model& model);

} // namespace orrery
