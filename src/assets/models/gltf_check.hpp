#pragma once

#include "gltf_json.hpp"

namespace orrery {

/// Checks what tinygltf would follow unchecked while it parses a .glb or a .gltf file, and the limits of its JSON.
/// Returns that JSON.
Result<nlohmann::json> checkGltfFile(ByteSpan bytes);

} // namespace orrery
