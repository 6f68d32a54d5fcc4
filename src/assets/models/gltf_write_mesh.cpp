#include "gltf_write_mesh.hpp"

#include "gltf_lods.hpp"

#include <orrery/core/bytes.hpp>

#include <algorithm>
#include <bit>
#include <functional>

namespace orrery {
namespace {

int addAccessor(tinygltf::Model& file, const Bytes& bytes, std::size_t count, int type, int componentType,
                int target = TINYGLTF_TARGET_ARRAY_BUFFER) {
    tinygltf::Accessor accessor;
    accessor.bufferView = addGltfView(file, bytes, target);
    accessor.count = count;
    accessor.type = type;
    accessor.componentType = componentType;
    return append(file.accessors, accessor);
}

template <class Item, class Field = std::identity>
int addAttribute(tinygltf::Model& file, const std::vector<Item>& items, Field field = {}) {
    using Vector = std::remove_cvref_t<std::invoke_result_t<Field, const Item&>>;
    std::vector<float> numbers;
    for (const Item& item : items) {
        for (int i = 0; i < Vector::length(); ++i) numbers.push_back(std::invoke(field, item)[i]);
    }
    return addGltfFloats(file, numbers, Vector::length(), TINYGLTF_TARGET_ARRAY_BUFFER); // VEC2 is 2, and so on
}

/// glTF requires the accessor of positions to state their bounds.
template <class Item> int addPositions(tinygltf::Model& file, const std::vector<Item>& items) {
    const int accessor = addAttribute(file, items, &Item::position);
    Box bounds;
    for (const Item& item : items) bounds.include(item.position);
    file.accessors.back().minValues = doubles(bounds.min);
    file.accessors.back().maxValues = doubles(bounds.max);
    return accessor;
}

int addJoints(tinygltf::Model& file, const Mesh& mesh) {
    Bytes bytes;
    for (const Influence& influence : mesh.influences) {
        for (int i = 0; i < 4; ++i) ByteWriter{bytes}.fixed(static_cast<std::uint16_t>(influence.joints[i]));
    }
    return addAccessor(file, bytes, mesh.influences.size(), TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
}

int addColors(tinygltf::Model& file, const Mesh& mesh) {
    Bytes bytes;
    for (const Vertex& vertex : mesh.vertices) {
        for (const float channel : {vertex.color.r, vertex.color.g, vertex.color.b, vertex.color.a}) {
            ByteWriter{bytes}.fixed(static_cast<std::uint16_t>(std::round(std::clamp(channel, 0.f, 1.f) * 65535)));
        }
    }
    const int accessor =
        addAccessor(file, bytes, mesh.vertices.size(), TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    file.accessors.back().normalized = true;
    return accessor;
}

int addIndices(tinygltf::Model& file, const Mesh& mesh) {
    const bool narrow = mesh.vertices.size() < UINT16_MAX;
    Bytes bytes;
    ByteWriter writer{bytes};
    for (const std::uint32_t index : mesh.indices)
        narrow ? writer.fixed(static_cast<std::uint16_t>(index)) : writer.fixed(index);
    return addAccessor(file, bytes, mesh.indices.size(), TINYGLTF_TYPE_SCALAR,
                       narrow ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                       TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
}

/// glTF requires tangents of unit length, which quantised ones do not have.
Vec4 unitTangent(Vec4 tangent) {
    const float length = glm::length(Vec3{tangent});
    return {length > 0 ? Vec3{tangent} / length : right, tangent.w < 0 ? -1 : 1};
}

std::map<std::string, int> addMorph(tinygltf::Model& file, const std::vector<Shift>& morph, bool hasTangents) {
    std::map<std::string, int> target{{"POSITION", addPositions(file, morph)},
                                      {"NORMAL", addAttribute(file, morph, &Shift::normal)}};
    if (hasTangents && std::ranges::any_of(morph, [](const Shift& shift) { return shift.tangent != Vec3{0}; }))
        target["TANGENT"] = addAttribute(file, morph, &Shift::tangent);
    return target;
}

} // namespace

int addGltfView(tinygltf::Model& file, const Bytes& bytes, int target) {
    Bytes& buffer = file.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = bytes.size();
    view.target = target;
    ByteWriter{buffer}.raw(bytes);
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return append(file.bufferViews, view);
}

int addGltfFloats(tinygltf::Model& file, std::span<const float> numbers, int type, int target) {
    Bytes bytes;
    for (const float number : numbers) ByteWriter{bytes}.fixed(std::bit_cast<std::uint32_t>(number));
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
    return addAccessor(file, bytes, numbers.size() / width, type, TINYGLTF_COMPONENT_TYPE_FLOAT, target);
}

tinygltf::Primitive addGltfGeometry(tinygltf::Model& file, const Mesh& mesh, bool isMapped, bool keepsAllUvs) {
    tinygltf::Primitive primitive;
    primitive.mode = std::array{TINYGLTF_MODE_TRIANGLES, TINYGLTF_MODE_LINE,
                                TINYGLTF_MODE_POINTS}[static_cast<std::size_t>(mesh.topology)];
    primitive.indices = addIndices(file, mesh);
    primitive.attributes["POSITION"] = addPositions(file, mesh.vertices);
    primitive.attributes["NORMAL"] = addAttribute(file, mesh.vertices, &Vertex::normal);
    if (mesh.hasTangents()) primitive.attributes["TANGENT"] = addAttribute(file, mesh.tangents, unitTangent);
    if (!mesh.influences.empty()) {
        primitive.attributes["JOINTS_0"] = addJoints(file, mesh);
        primitive.attributes["WEIGHTS_0"] = addAttribute(file, mesh.influences, &Influence::weights);
    }
    for (const std::vector<Shift>& morph : mesh.morphs)
        primitive.targets.push_back(addMorph(file, morph, mesh.hasTangents()));
    const bool hasUvs = keepsAllUvs && std::any_of(mesh.vertices.begin(), mesh.vertices.end(),
                                                   [](const Vertex& v) { return v.uv != Vec2{0}; });
    if (hasUvs || isMapped || mesh.hasSecondUvs())
        primitive.attributes["TEXCOORD_0"] = addAttribute(file, mesh.vertices, &Vertex::uv);
    if (mesh.hasSecondUvs()) primitive.attributes["TEXCOORD_1"] = addAttribute(file, mesh.secondUvs);
    if (std::any_of(mesh.vertices.begin(), mesh.vertices.end(), [](const Vertex& v) { return v.color != white; })) {
        primitive.attributes["COLOR_0"] = addColors(file, mesh);
    }
    if (const Bytes lods = encodeGltfLods(mesh); !lods.empty())
        primitive.extras =
            tinygltf::Value{tinygltf::Value::Object{{gltfLodsKey, tinygltf::Value{addGltfView(file, lods, 0)}}}};
    return primitive;
}

} // namespace orrery
