#include "gltf_json.hpp"

namespace orrery {
namespace {

const nlohmann::json& noJson() {
    static const nlohmann::json none;
    return none;
}

} // namespace

const nlohmann::json& gltfMember(const nlohmann::json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() ? *found : noJson();
}

const nlohmann::json& gltfItem(const nlohmann::json& list, const nlohmann::json& index) {
    if (!list.is_array() || !index.is_number_integer() || index.get<std::uint32_t>() >= list.size()) return noJson();
    return list[index.get<std::uint32_t>()];
}

std::string_view gltfText(const nlohmann::json& value) {
    const auto* text = value.get_ptr<const std::string*>();
    return text != nullptr ? *text : std::string_view{};
}

Result<GlbChunks> splitGlb(ByteSpan file) {
    if (!asText(file).starts_with("glTF")) return GlbChunks{file};
    ByteReader reader{file};
    reader.raw(8);
    const auto statedBytes = reader.fixed<std::uint32_t>();
    const auto takeChunk = [&] {
        const auto size = reader.fixed<std::uint32_t>();
        reader.raw(4);
        return reader.raw(size);
    };
    GlbChunks chunks{takeChunk()};
    if (statedBytes > file.size() - reader.remaining()) chunks.binary = takeChunk();
    if (!reader.ok() || chunks.json.empty()) return fail("the file is cut short");
    return chunks;
}

Bytes joinGlb(std::string_view json, ByteSpan binary) {
    constexpr std::size_t headerBytes = 12;
    constexpr std::uint32_t version = 2;
    const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
    const auto chunkBytes = [&](std::size_t size) { return size > 0 ? 8 + padded(size) : 0; };

    Bytes glb;
    ByteWriter writer{glb};
    const auto addChunk = [&](std::string_view type, ByteSpan contents, std::uint8_t padding) {
        if (contents.empty()) return;
        writer.fixed(static_cast<std::uint32_t>(padded(contents.size())));
        writer.raw(asBytes(type));
        writer.raw(contents);
        glb.resize(padded(glb.size()), padding);
    };
    writer.raw(asBytes("glTF"));
    writer.fixed(version);
    writer.fixed(static_cast<std::uint32_t>(headerBytes + chunkBytes(json.size()) + chunkBytes(binary.size())));
    addChunk("JSON", asBytes(json), ' ');
    addChunk({"BIN\0", 4}, binary, 0);
    return glb;
}

} // namespace orrery
