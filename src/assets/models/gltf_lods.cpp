#include "gltf_lods.hpp"

#include "gltf_accessor.hpp"

#include <orrery/assets/mesh_lods.hpp>
#include <orrery/core/hash.hpp>

#include <utility>

namespace orrery {
namespace {

/// Of what a file stores exactly. Colours, for one, are rounded.
std::uint64_t hashOfTriangles(const Mesh& mesh) {
    return hashOf(mesh.positions(), mesh.indices);
}

ByteSpan storedLods(const tinygltf::Model& file, const tinygltf::Primitive& primitive) {
    if (!primitive.extras.Has(gltfLodsKey) || !primitive.extras.Get(gltfLodsKey).IsInt()) return {};
    const tinygltf::BufferView* view = element(file.bufferViews, primitive.extras.Get(gltfLodsKey).GetNumberAsInt());
    const tinygltf::Buffer* buffer = view != nullptr ? element(file.buffers, view->buffer) : nullptr;
    if (buffer == nullptr) return {};
    ByteReader reader{buffer->data};
    reader.raw(view->byteOffset);
    return reader.raw(view->byteLength);
}

} // namespace

Bytes encodeGltfLods(const Mesh& mesh) {
    const std::span<const Mesh::Lod> levels = detail::usableLods(mesh);
    Bytes bytes;
    if (levels.empty()) return bytes;
    ByteWriter writer{bytes};
    writer.fixed(hashOfTriangles(mesh));
    for (const Mesh::Lod& level : levels) {
        writer.fixed(std::bit_cast<std::uint32_t>(level.error));
        writer.varint(level.indices.size());
        std::int64_t last = 0;
        for (const std::int64_t index : level.indices) writer.signedVarint(index - std::exchange(last, index));
    }
    return bytes;
}

std::vector<Mesh::Lod> readGltfLods(const tinygltf::Model& file, const tinygltf::Primitive& primitive,
                                    const Mesh& mesh) {
    ByteReader reader{storedLods(file, primitive)};
    if (reader.remaining() == 0 || reader.fixed<std::uint64_t>() != hashOfTriangles(mesh)) return {};

    // Many primitives may name one view, so memory is bounded by the mesh, which the limits of a file have counted.
    std::size_t room = 4 * mesh.indices.size();
    const std::uint64_t shape = mesh.shapeHash();
    std::vector<Mesh::Lod> levels;
    while (reader.remaining() > 0) {
        Mesh::Lod level{std::bit_cast<float>(reader.fixed<std::uint32_t>()), {}, shape};
        level.indices.resize(static_cast<std::size_t>(reader.varint(room)));
        room -= level.indices.size();
        std::uint64_t last = 0;
        for (std::uint32_t& index : level.indices) {
            last += static_cast<std::uint64_t>(reader.signedVarint());
            if (last >= mesh.vertices.size()) return {};
            index = static_cast<std::uint32_t>(last);
        }
        if (!reader.ok() || level.indices.empty() || !(level.error >= 0)) return {};
        levels.push_back(std::move(level));
    }
    return levels;
}

} // namespace orrery
