#include "gltf_check.hpp"

#include "../parsing/json_check.hpp"

#include <orrery/assets/gltf.hpp>

namespace orrery {
namespace {

using Json = nlohmann::json;

constexpr int maxGltfNesting = 64;
constexpr std::size_t maxGltfStructures = std::size_t{1} << 22;

std::uint64_t sizeIn(const Json& object, const char* key) {
    const Json& size = gltfMember(object, key);
    return size.is_number_unsigned() ? size.get<std::uint64_t>() : 0;
}

Result<> checkBuffers(const Json& root) {
    const Json& buffers = gltfMember(root, "buffers");
    for (std::size_t i = 0; buffers.is_array() && i < buffers.size(); ++i) {
        if (sizeIn(buffers[i], "byteLength") == 0) return fail("buffer ", i, " is empty");
    }
    const Json& accessors = gltfMember(root, "accessors"); // checked here, before a huge buffer is copied
    for (std::size_t i = 0; accessors.is_array() && i < accessors.size(); ++i) {
        if (sizeIn(accessors[i], "count") > maxModelVertices)
            return fail("accessor ", i, " is over the limit of ", maxModelVertices, " elements");
    }
    const Json& images = gltfMember(root, "images");
    for (std::size_t i = 0; images.is_array() && i < images.size(); ++i) {
        const Json& view = gltfItem(gltfMember(root, "bufferViews"), gltfMember(images[i], "bufferView"));
        const Json& buffer = gltfItem(buffers, gltfMember(view, "buffer"));
        if (!buffer.is_null() && sizeIn(view, "byteOffset") >= sizeIn(buffer, "byteLength"))
            return fail("image ", i, " starts past the end of its buffer");
    }
    return {};
}

} // namespace

Result<nlohmann::json> checkGltfFile(ByteSpan bytes) {
    const Result<GlbChunks> chunks = splitGlb(bytes);
    if (!chunks) return fail(chunks.error());
    if (const Result<> checked = checkJson(chunks->json, maxGltfNesting, maxGltfStructures); !checked)
        return fail(checked.error());
    Result<Json> root = Json::parse(asText(chunks->json), nullptr, false);
    if (const Result<> checked = checkBuffers(*root); !checked) return fail(checked.error());
    return root;
}

} // namespace orrery
