// EXT_mesh_gpu_instancing. Each instance becomes a part of its own, which shares its surfaces with the others. They
// come after the parts of all the nodes, and are children of their own node's part: "tree (instance 0)" and so on.
#pragma once

#include "gltf_source.hpp"

namespace orrery {

/// `nodes` has the node of each of the model's parts.
Result<> readGltfInstances(GltfSource& source, std::span<const int> nodes, Model& model);

/// The number of the first part that is an instance, or else the number of parts. All after it are instances too.
std::size_t firstGltfInstance(const Model& model);

} // namespace orrery
