#pragma once

#include "gltf_images.hpp"

namespace orrery {

/// A material before it is put on a mesh. It does not yet say which maps go by the second UVs.
struct GltfMaterial {
    Material material{};
    Model::MapImages images{};
    PerMaterialMap<int> uvSets{}; ///< the n of each map's `TEXCOORD_n`
};

/// An index of -1 gives grey plastic, as Blender does. A property of the wrong type gives a warning and has its
/// default, and one outside the range of its extension is clamped. A number that no float holds is an error.
Result<GltfMaterial> readGltfMaterial(GltfSource& source, GltfImages& images, int index);

} // namespace orrery
