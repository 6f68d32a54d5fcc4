// Undoes the compression of a glTF file's geometry and animations, and leaves the rest of it as it is. So one reader
// serves every file, and a game links neither decoder.
#pragma once

#include "../../assets/models/gltf_json.hpp"

#include <orrery/core/files.hpp>

namespace orrery {

/// Of all the buffers of one file, once they are decoded.
inline constexpr std::size_t maxDecodedGltfBytes = std::size_t{1} << 30;

/// The file as a plain .glb file, or nothing if it can be read as it is. `readByUri` gives its other buffers.
Result<std::optional<Bytes>> decompressGltf(ByteSpan file, const FileReader& readByUri);

/// Decodes a buffer view of EXT_meshopt_compression, which `extension` describes.
Result<Bytes> decodeMeshoptView(const nlohmann::json& extension, ByteSpan compressed, std::size_t maxBytes);

/// One attribute of a Draco mesh, or its indices, packed as an accessor takes it.
struct DracoStream {
    std::string attribute;   ///< empty for the indices
    nlohmann::json accessor; ///< all but its buffer view
    Bytes bytes;
    std::size_t stride = 0; ///< 0 for the indices
};

/// Decodes a primitive of KHR_draco_mesh_compression. `attributes` has Draco's number for each of glTF's names.
Result<std::vector<DracoStream>> decodeDracoPrimitive(const nlohmann::json& attributes, ByteSpan compressed);

/// A whole number that is not negative; or else 0.
inline std::uint64_t gltfSize(const nlohmann::json& object, const char* key) {
    const nlohmann::json& size = gltfMember(object, key);
    return size.is_number_unsigned() ? size.get<std::uint64_t>() : 0;
}

} // namespace orrery
