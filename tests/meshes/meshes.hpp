// Meshes and glTF files that more than one of these tests use.
#pragma once

#include <import/folder.hpp>

#include <assets/models/gltf_json.hpp>

#include <orrery/assets/gltf.hpp>
#include <orrery/assets/mesh_builder.hpp>
#include <orrery/assets/mesh_lods.hpp>

namespace orrery::test {

inline Mesh ballOf(int segments) {
    return MeshBuilder{}.segments(segments).sphere(1).mesh();
}

/// A square from -1 to 1 that faces the camera.
inline Mesh flatSheet(int cells) {
    return MeshBuilder{}.sheet({cells, cells}, [](float u, float v) { return Vec3{2 * u - 1, 2 * v - 1, 0}; }).mesh();
}

inline Result<Model> readGlb(const Bytes& glb, const GltfOptions& options = wholeGltf) {
    return loadGltf("a.glb", [&](const std::string&) { return glb; }, nullptr, options);
}

/// A .glb file, taken apart to be changed.
struct EditedGlb {
    explicit EditedGlb(const Model& model) {
        const Bytes glb = encodeGlb(model);
        const GlbChunks chunks = must(splitGlb(glb));
        json = nlohmann::json::parse(asText(chunks.json));
        binary.assign(chunks.binary.begin(), chunks.binary.end());
    }

    nlohmann::json& primitive(std::size_t number = 0) { return json["meshes"][0]["primitives"][number]; }
    nlohmann::json& accessor(const nlohmann::json& index) { return json["accessors"][index.get<std::size_t>()]; }
    nlohmann::json& view(const nlohmann::json& index) { return json["bufferViews"][index.get<std::size_t>()]; }

    /// Returns where they lie, as a buffer view says it.
    template <class T> nlohmann::json append(const std::vector<T>& values) {
        const nlohmann::json range{
            {"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", values.size() * sizeof(T)}};
        ByteWriter{binary}.raw({reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)});
        binary.resize((binary.size() + 3) / 4 * 4);
        json["buffers"][0]["byteLength"] = binary.size();
        return range;
    }

    /// Returns its index.
    template <class T> std::size_t addView(const std::vector<T>& values) {
        json["bufferViews"].push_back(append(values));
        return json["bufferViews"].size() - 1;
    }

    void require(const char* extension) {
        for (const char* list : {"extensionsUsed", "extensionsRequired"}) json[list].push_back(extension);
    }

    Bytes bytes() const { return joinGlb(json.dump(), binary); }

    nlohmann::json json;
    Bytes binary;
};

class PackedMeshes : public AssetFolder {
protected:
    Model packed(const Bytes& glb) { return load(assets.models, "a.glb", asText(glb)); }
};

} // namespace orrery::test
