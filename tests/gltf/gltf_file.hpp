// A glTF file of one triangle, which a test changes and then reads.
#pragma once

#include <support/checks.hpp>

#include "../../src/assets/models/gltf_json.hpp"

#include <orrery/assets/gltf.hpp>

#include <bit>

namespace orrery::test {

using Json = nlohmann::json;

class GltfFile {
public:
    GltfFile() {
        attributes()["POSITION"] = addFloats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
        attributes()["TEXCOORD_0"] = addUvs({0, 0});
    }

    Json json = Json::parse(R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0,"name":"it"}],
                                "meshes":[{"primitives":[{"material":0}]}],"materials":[{}]})");
    std::string warnings; ///< of the last `load`

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& attributes() { return primitive()["attributes"]; }
    void setMaterial(const char* text) { json["materials"][0] = Json::parse(text); }

    int addFloats(const std::string& type, const std::vector<float>& numbers) {
        Bytes bytes;
        for (const float number : numbers) ByteWriter{bytes}.fixed(std::bit_cast<std::uint32_t>(number));
        const std::size_t count = numbers.size() / static_cast<std::size_t>(type.back() - '0');
        return add("accessors",
                   {{"bufferView", addView(bytes)}, {"componentType", 5126}, {"count", count}, {"type", type}});
    }

    /// The same at each corner.
    int addUvs(Vec2 uv) { return addFloats("VEC2", {uv.x, uv.y, uv.x, uv.y, uv.x, uv.y}); }

    int addImage(ByteSpan file) { return add("images", {{"bufferView", addView(file)}}); }
    int addTexture(Pixel fill) { return add("textures", {{"source", addImage(encodePng(Image{{2, 2}, fill}))}}); }

    int addView(ByteSpan bytes) {
        const int view =
            add("bufferViews", {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
        ByteWriter{buffer_}.raw(bytes);
        buffer_.resize((buffer_.size() + 3) / 4 * 4);
        json["buffers"][0]["byteLength"] = buffer_.size();
        return view;
    }

    int add(const char* list, Json item) {
        json[list].push_back(std::move(item));
        return static_cast<int>(json[list].size() - 1);
    }

    Bytes glb() const { return joinGlb(json.dump(), buffer_); }

    Result<Model> load(GltfOptions options = wholeGltf) {
        testing::internal::CaptureStderr();
        Result<Model> model = loadGlb(glb(), options);
        warnings = testing::internal::GetCapturedStderr();
        return model;
    }

    static Result<Model> loadGlb(const Bytes& bytes, GltfOptions options = wholeGltf) {
        return loadGltf(
            "a.glb",
            [&](const std::string& path) -> Result<Bytes> {
                if (path != "a.glb") return fail(path, " is missing");
                return bytes;
            },
            nullptr, options);
    }

private:
    Bytes buffer_;
};

inline Json jsonOfGlb(ByteSpan glb) {
    return Json::parse(asText(must(splitGlb(glb)).json));
}

/// The first pixel of a map's image.
inline Pixel pixelOf(const Model& model, const Model::MapImages& images, MaterialMap map) {
    return model.images.at(must(images[map])).at(0, 0);
}

inline void expectSameMaterials(const Model& a, const Model& b) {
    const auto expectSameImages = [&](const Model::MapImages& ofA, const Model::MapImages& ofB) {
        for (std::size_t map = 0; map < materialMapCount; ++map) {
            ASSERT_EQ(ofA.all[map].has_value(), ofB.all[map].has_value()) << "map " << map;
            EXPECT_TRUE(!ofA.all[map] || a.images.at(must(ofA.all[map])) == b.images.at(must(ofB.all[map])));
        }
    };
    EXPECT_EQ(a.variants, b.variants);
    ASSERT_EQ(a.surfaces.size(), b.surfaces.size());
    for (std::size_t i = 0; i < a.surfaces.size(); ++i) {
        const Model::Surface& first = a.surfaces[i];
        const Model::Surface& second = b.surfaces[i];
        EXPECT_TRUE(first.material == second.material) << "surface " << i;
        expectSameImages(first.images(), second.images());
        ASSERT_EQ(first.variants.size(), second.variants.size());
        for (std::size_t k = 0; k < first.variants.size(); ++k) {
            EXPECT_EQ(first.variants[k].variants, second.variants[k].variants);
            EXPECT_TRUE(first.variants[k].material == second.variants[k].material);
            expectSameImages(first.variants[k].images, second.variants[k].images);
        }
    }
}

/// Every property of every extension that is read, with two variants and two instances. The texture of each map has
/// the number of its `MaterialMap` as its red.
inline GltfFile fileWithEverything() {
    GltfFile file;
    for (std::uint8_t map = 0; map < materialMapCount; ++map) file.addTexture({map, 0, 0, 128});
    file.json["samplers"] = Json::parse(R"([{"wrapS":33071,"wrapT":33648,"magFilter":9728}])");
    file.json["textures"][1]["sampler"] = 0;
    file.attributes()["TEXCOORD_1"] = file.addUvs({0.5f, 0.25f});
    file.setMaterial(R"({"doubleSided":true,"alphaMode":"MASK","alphaCutoff":0.25,"emissiveFactor":[1,0.5,0],
        "pbrMetallicRoughness":{"baseColorFactor":[0.1,0.2,0.3,0.4],"metallicFactor":0.5,"roughnessFactor":0.6,
            "baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":3}},
        "normalTexture":{"index":1,"scale":2,
            "extensions":{"KHR_texture_transform":{"offset":[0.25,0.5],"scale":[2,3],"rotation":1.5}}},
        "emissiveTexture":{"index":2},"occlusionTexture":{"index":4,"strength":0.75,"texCoord":1},
        "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4},"KHR_materials_ior":{"ior":1.33},
            "KHR_materials_specular":{"specularFactor":0.7,"specularColorFactor":[2,1,0.5],
                "specularTexture":{"index":5},"specularColorTexture":{"index":6}},
            "KHR_materials_clearcoat":{"clearcoatFactor":0.8,"clearcoatRoughnessFactor":0.9,
                "clearcoatTexture":{"index":7},"clearcoatRoughnessTexture":{"index":8},
                "clearcoatNormalTexture":{"index":9,"scale":3}},
            "KHR_materials_sheen":{"sheenColorFactor":[0.3,0.2,0.1],"sheenRoughnessFactor":0.35,
                "sheenColorTexture":{"index":10},"sheenRoughnessTexture":{"index":11}},
            "KHR_materials_transmission":{"transmissionFactor":0.45,"transmissionTexture":{"index":12}},
            "KHR_materials_volume":{"thicknessFactor":5,"attenuationDistance":6,"attenuationColor":[0.4,0.5,0.6],
                "thicknessTexture":{"index":13}},
            "KHR_materials_iridescence":{"iridescenceFactor":0.55,"iridescenceIor":1.8,
                "iridescenceThicknessMinimum":200,"iridescenceThicknessMaximum":600,
                "iridescenceTexture":{"index":14},"iridescenceThicknessTexture":{"index":15}},
            "KHR_materials_anisotropy":{"anisotropyStrength":0.65,"anisotropyRotation":-1,
                "anisotropyTexture":{"index":16}}}})");
    file.add("materials", Json::parse(R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":{
        "diffuseFactor":[1,0,0,1],"specularFactor":[0,1,0],"glossinessFactor":0.5,
        "diffuseTexture":{"index":2},"specularGlossinessTexture":{"index":3}}}})"));
    file.json["extensions"]["KHR_materials_variants"] =
        Json::parse(R"({"variants":[{"name":"Day"},{"name":"Night"}]})");
    file.primitive()["extensions"]["KHR_materials_variants"] =
        Json::parse(R"({"mappings":[{"material":0,"variants":[0]},{"material":1,"variants":[1]}]})");
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", file.addFloats("VEC3", {0, 0, 0, 10, 0, 0})},
        {"ROTATION", file.addFloats("VEC4", {0, 0, 0, 1, 0, 0, 1, 0})},
        {"SCALE", file.addFloats("VEC3", {1, 1, 1, 2, 3, 1})}};
    file.json["extensionsUsed"] = {"KHR_materials_variants", "EXT_mesh_gpu_instancing"};
    file.json["extensionsRequired"] = {"EXT_mesh_gpu_instancing"};
    return file;
}

} // namespace orrery::test
