// The JSON of a glTF file, and the container that a .glb file puts around it.
#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/result.hpp>

#include <nlohmann/json.hpp>

namespace orrery {

/// Null where it is missing, or where `object` is no object.
const nlohmann::json& gltfMember(const nlohmann::json& object, const char* key);

/// Null if there is no such item. tinygltf uses only the low 32 bits of an index, so this does too.
const nlohmann::json& gltfItem(const nlohmann::json& list, const nlohmann::json& index);

/// Empty for anything but a string.
std::string_view gltfText(const nlohmann::json& value);

struct GlbChunks {
    ByteSpan json;
    ByteSpan binary{};
};

/// A .gltf file is all JSON.
Result<GlbChunks> splitGlb(ByteSpan file);

Bytes joinGlb(std::string_view json, ByteSpan binary);

} // namespace orrery
