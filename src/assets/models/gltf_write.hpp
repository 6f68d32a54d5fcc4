#pragma once

#include <orrery/assets/gltf.hpp>

namespace orrery {

/// As `encodeGlb`, but a surface with no image keeps its texture coordinates too. A game may give someone else's model
/// a texture or a shader of its own. And instances go back into `EXT_mesh_gpu_instancing`, so that `GltfOptions` has
/// the same effect on a packed model as on its source.
Bytes encodeGlbWithAllUvs(const Model& model, std::span<const GltfImage> images);

} // namespace orrery
