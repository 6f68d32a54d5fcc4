// A primitive's levels of detail, as a .glb file holds them. docs/meshes.md has the layout.
#pragma once

#include "../libraries/tinygltf.hpp"

#include <orrery/assets/mesh.hpp>
#include <orrery/core/bytes.hpp>

namespace orrery {

/// In a primitive's `extras`: the index of the buffer view that holds them.
inline constexpr const char* gltfLodsKey = "orreryLods";

/// Nothing for a mesh that has no usable levels.
Bytes encodeGltfLods(const Mesh& mesh);

/// None if they are damaged or are another mesh's, as they are once a tool that keeps `extras` has changed the file.
std::vector<Mesh::Lod> readGltfLods(const tinygltf::Model& file, const tinygltf::Primitive& primitive,
                                    const Mesh& mesh);

} // namespace orrery
