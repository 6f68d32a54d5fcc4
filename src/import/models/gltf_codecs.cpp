// The two codecs of glTF's geometry, by their makers' libraries. Those assert on what the extensions forbid, so that is
// checked first.
#include "gltf_decompress.hpp"

#include <orrery/assets/gltf.hpp>

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace orrery {
namespace {

struct MeshoptMode {
    std::string_view name;
    int (*decode)(void* out, std::size_t count, std::size_t stride, const unsigned char* in, std::size_t size);
};

struct MeshoptFilter {
    std::string_view name;
    void (*decode)(void* data, std::size_t count, std::size_t stride);
    std::size_t minStride;
    std::size_t maxStride;
};

constexpr std::size_t maxMeshoptStride = 256;
const std::array<MeshoptMode, 3> meshoptModes{{{"ATTRIBUTES", meshopt_decodeVertexBuffer},
                                               {"TRIANGLES", meshopt_decodeIndexBuffer},
                                               {"INDICES", meshopt_decodeIndexSequence}}};
const std::array<MeshoptFilter, 4> meshoptFilters{{{"NONE", nullptr, 4, maxMeshoptStride},
                                                   {"OCTAHEDRAL", meshopt_decodeFilterOct, 4, 8},
                                                   {"QUATERNION", meshopt_decodeFilterQuat, 8, 8},
                                                   {"EXPONENTIAL", meshopt_decodeFilterExp, 4, maxMeshoptStride}}};

/// 0 for a type that glTF does not have.
int componentTypeOf(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return 5120;
    case draco::DT_UINT8: return 5121;
    case draco::DT_INT16: return 5122;
    case draco::DT_UINT16: return 5123;
    case draco::DT_UINT32: return 5125;
    case draco::DT_FLOAT32: return 5126;
    default: return 0;
    }
}

Result<DracoStream> streamOf(const draco::PointCloud& cloud, const std::string& name, const nlohmann::json& id) {
    const draco::PointAttribute* attribute =
        id.is_number_unsigned() ? cloud.GetAttributeByUniqueId(id.get<std::uint32_t>()) : nullptr;
    if (attribute == nullptr || name.empty()) return fail("its Draco data has no ", name);
    const std::size_t width = attribute->num_components();
    const int type = componentTypeOf(attribute->data_type());
    if (width < 1 || width > 4 || type == 0) return fail("its Draco data has ", name, " of a type that glTF lacks");

    constexpr std::array types{"SCALAR", "VEC2", "VEC3", "VEC4"};
    const std::size_t size = width * static_cast<std::size_t>(draco::DataTypeLength(attribute->data_type()));
    const std::size_t stride = (size + 3) / 4 * 4;
    DracoStream stream{name,
                       {{"componentType", type},
                        {"type", types[width - 1]},
                        {"count", cloud.num_points()},
                        {"normalized", attribute->normalized()}},
                       Bytes(stride * cloud.num_points()),
                       stride};
    for (std::uint32_t point = 0; point < cloud.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex{point});
        if (value.value() >= attribute->size()) return fail("its Draco data has too few values of ", name);
        std::copy_n(attribute->GetAddress(value), size, &stream.bytes[stride * point]);
    }
    return stream;
}

DracoStream indicesOf(const draco::Mesh& mesh) {
    DracoStream stream{"",
                       {{"componentType", componentTypeOf(draco::DT_UINT32)},
                        {"type", "SCALAR"},
                        {"count", 3 * std::size_t{mesh.num_faces()}}},
                       {}};
    ByteWriter writer{stream.bytes};
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex{face})) writer.fixed(corner.value());
    }
    return stream;
}

} // namespace

Result<Bytes> decodeMeshoptView(const nlohmann::json& extension, ByteSpan compressed, std::size_t maxBytes) {
    const std::string_view modeName = gltfText(gltfMember(extension, "mode"));
    const std::string_view filterName = extension.contains("filter") ? gltfText(extension["filter"]) : "NONE";
    const auto mode = std::ranges::find(meshoptModes, modeName, &MeshoptMode::name);
    const auto filter = std::ranges::find(meshoptFilters, filterName, &MeshoptFilter::name);
    if (mode == meshoptModes.end()) return fail("its meshopt mode \"", modeName, "\" is unknown");
    if (filter == meshoptFilters.end()) return fail("its meshopt filter \"", filterName, "\" is unknown");

    const std::uint64_t count = gltfSize(extension, "count");
    const std::uint64_t stride = gltfSize(extension, "byteStride");
    const bool suits = modeName == "ATTRIBUTES"
                           ? stride % 4 == 0 && stride >= filter->minStride && stride <= filter->maxStride
                           : (stride == 2 || stride == 4) && filter->decode == nullptr;
    if (!suits)
        return fail("a stride of ", stride, " does not suit the meshopt mode ", modeName, " with the filter ",
                    filterName);
    if (count == 0 || (modeName == "TRIANGLES" && count % 3 != 0))
        return fail("a count of ", count, " does not suit the meshopt mode ", modeName);
    if (count > maxBytes / stride)
        return fail("the decoded buffers are over the limit of ", maxDecodedGltfBytes, " bytes");

    // The codec spends two bits on each 16 bytes at the least, so a size past that is refused before it is allocated.
    constexpr std::uint64_t maxRatio = 64;
    const bool canHold = count * stride <= maxRatio * compressed.size();
    Bytes decoded(canHold ? count * stride : 0);
    if (!canHold || mode->decode(decoded.data(), count, stride, compressed.data(), compressed.size()) != 0)
        return fail("its meshopt data is damaged, or of a later version");
    if (filter->decode != nullptr) filter->decode(decoded.data(), count, stride);
    return decoded;
}

Result<std::vector<DracoStream>> decodeDracoPrimitive(const nlohmann::json& attributes, ByteSpan compressed) {
    if (!attributes.is_object()) return fail("its Draco extension names no attributes");
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(compressed.data()), compressed.size());
    auto decoded = draco::Decoder{}.DecodePointCloudFromBuffer(&buffer); // which gives a mesh where there is one
    if (!decoded.ok()) return fail("its Draco data is damaged: ", decoded.status().error_msg_string());
    const std::unique_ptr<draco::PointCloud> cloud = std::move(decoded).value();
    if (cloud->num_points() > maxModelVertices) return fail("it is over the limit of ", maxModelVertices, " vertices");

    std::vector<DracoStream> streams;
    std::size_t bytes = 0;
    for (const auto& [name, id] : attributes.items()) {
        Result<DracoStream> stream = streamOf(*cloud, name, id);
        if (!stream) return fail(stream.error());
        bytes += stream->bytes.size();
        if (bytes > maxDecodedGltfBytes)
            return fail("the decoded buffers are over the limit of ", maxDecodedGltfBytes, " bytes");
        streams.push_back(std::move(*stream));
    }
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(cloud.get())) streams.push_back(indicesOf(*mesh));
    return streams;
}

} // namespace orrery
