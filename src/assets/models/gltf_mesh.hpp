#pragma once

#include "gltf_accessor.hpp"

#include <orrery/assets/model.hpp>

namespace orrery {

/// Rejects a file whose counts exceed the limits, or exceed what its buffers could hold. Call it before the other
/// functions, which allocate by those counts.
Result<> checkGltfSizes(const tinygltf::Model& file);

/// The primitive as an indexed list, with normals. Points and lines give an empty mesh unless they are asked for.
Result<Mesh> readGltfMesh(const tinygltf::Model& file, const tinygltf::Primitive& primitive,
                          bool pointsAndLines = false);

/// Changes the materials of a surface of points or lines as glTF asks: they are unlit where the primitive has no
/// normals, and have no normal maps where it has no tangents.
void adaptToTopology(const tinygltf::Primitive& primitive, Model::Surface& surface);

} // namespace orrery
