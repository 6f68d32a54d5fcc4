#include "meshes.hpp"

#include <orrery/core/random.hpp>

#include <draco/compression/encode.h>
#include <meshoptimizer.h>

namespace orrery::test {
namespace {

/// It has all that a detour through another importer could lose.
Model richModel() {
    Mesh mesh = ballOf(8);
    mesh.morphs.emplace_back();
    for (const Vertex& vertex : mesh.vertices) {
        const float upper = vertex.position.y / 2 + 0.5f;
        mesh.influences.push_back({{0, 1, 0, 0}, {1 - upper, upper, 0, 0}});
        mesh.morphs[0].push_back({vertex.position * 0.5f});
        mesh.secondUvs.emplace_back(vertex.position.x, vertex.position.z);
    }
    Model model = Model::of(mesh, {.shading = Shading::physical, .roughness = 0.25f, .clearcoat = {0.5f}});
    model.images.emplace_back(Int2{2, 2}, bluePixel);
    model.surfaces[0].image = 0;
    model.parts[0].weights = {0};
    model.parts[0].skin = 0;
    model.skins = {{{model.addPart({"hip"}, {})}, {model.addPart({"head"}, {})}}};
    model.animations = {{"nod", {{.part = 2, .seconds = {0, 1}, .values = {0, 0, 0, 1, 2, 3}}}}};
    return model;
}

void expectRich(const Model& model, float tolerance) {
    const Model::Surface& surface = model.surfaces.at(0);
    EXPECT_EQ(surface.material, must(readGlb(encodeGlb(richModel()))).surfaces[0].material);
    EXPECT_EQ(model.animations.at(0).channels.at(0).values, richModel().animations[0].channels[0].values);
    EXPECT_EQ(model.images.at(must(surface.image)).at(1, 1), bluePixel);
    EXPECT_EQ(model.skins.at(0).size(), 2);
    const Mesh& mesh = surface.mesh;
    EXPECT_EQ(mesh.triangles(), ballOf(8).triangles());
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3 position = mesh.vertices[i].position;
        ASSERT_NEAR(glm::length(position), 1, tolerance);
        ASSERT_TRUE(near(mesh.vertices[i].normal, position, tolerance));
        ASSERT_TRUE(near(mesh.morphs.at(0).at(i).position, position * 0.5f, tolerance));
        ASSERT_NEAR(mesh.influences.at(i).weights.y, position.y / 2 + 0.5f, tolerance);
        ASSERT_EQ(mesh.influences[i].joints.y, 1);
        ASSERT_NEAR(mesh.secondUvs.at(i).y, position.z, tolerance);
    }
}

/// Every accessor's view is compressed, and refers to a fallback buffer that has no data.
EditedGlb meshoptFile(const std::string& indexMode = "TRIANGLES") {
    const Mesh mesh = richModel().surfaces[0].mesh;
    EditedGlb file{richModel()};
    file.require("EXT_meshopt_compression");
    meshopt_encodeIndexVersion(1);
    for (nlohmann::json& accessor : file.json["accessors"]) {
        nlohmann::json& view = file.view(accessor["bufferView"]);
        const std::size_t count = accessor["count"];
        nlohmann::json about{
            {"mode", "ATTRIBUTES"}, {"count", count}, {"byteStride", view["byteLength"].get<std::size_t>() / count}};
        Bytes coded(1 << 14);
        if (&accessor == &file.accessor(file.primitive()["indices"])) {
            about["mode"] = indexMode;
            const auto encode = indexMode == "TRIANGLES" ? &meshopt_encodeIndexBuffer<unsigned>
                                                         : &meshopt_encodeIndexSequence<unsigned>;
            coded.resize(encode(coded.data(), coded.size(), mesh.indices.data(), count));
        } else if (&accessor == &file.accessor(file.primitive()["attributes"]["NORMAL"])) {
            std::vector<Vec4> normals(count);
            for (std::size_t i = 0; i < count; ++i) normals[i] = {mesh.vertices[i].normal, 0};
            Bytes octahedral(8 * count);
            meshopt_encodeFilterOct(octahedral.data(), count, 8, 16, &normals[0].x);
            coded.resize(meshopt_encodeVertexBuffer(coded.data(), coded.size(), octahedral.data(), count, 8));
            about.update({{"filter", "OCTAHEDRAL"}, {"byteStride", 8}});
            accessor.update({{"componentType", 5122}, {"normalized", true}});
            view["byteStride"] = 8;
        } else {
            coded.resize(meshopt_encodeVertexBuffer(
                coded.data(), coded.size(), &file.binary[view.value("byteOffset", 0u)], count, about["byteStride"]));
        }
        about.update(file.append(coded));
        view.update({{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", about}}}});
    }
    file.json["buffers"].push_back(
        {{"byteLength", 1 << 20}, {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}});
    return file;
}

/// Its morph target is not compressed, so the vertices keep their order.
EditedGlb dracoFile() {
    const Mesh mesh = richModel().surfaces[0].mesh;
    EditedGlb file{richModel()};
    file.require("KHR_draco_mesh_compression");
    const auto count = static_cast<std::uint32_t>(mesh.vertices.size());
    draco::Mesh coded;
    coded.set_num_points(count);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        coded.AddFace({draco::PointIndex{mesh.indices[i]}, draco::PointIndex{mesh.indices[i + 1]},
                       draco::PointIndex{mesh.indices[i + 2]}});

    nlohmann::json ids;
    for (const auto& [name, index] : file.primitive()["attributes"].items()) {
        nlohmann::json& accessor = file.accessor(index);
        const auto width = static_cast<std::uint8_t>(accessor["type"].get<std::string>().back() - '0');
        const draco::DataType type = accessor["componentType"] == 5126 ? draco::DT_FLOAT32 : draco::DT_UINT16;
        const std::size_t stride = std::size_t{width} * (type == draco::DT_FLOAT32 ? 4 : 2);
        draco::GeometryAttribute layout;
        layout.Init(name == "POSITION" ? draco::GeometryAttribute::POSITION : draco::GeometryAttribute::GENERIC,
                    nullptr, width, type, false, static_cast<std::int64_t>(stride), 0);
        draco::PointAttribute* attribute = coded.attribute(coded.AddAttribute(layout, true, count));
        attribute->buffer()->Write(0, &file.binary[file.view(accessor["bufferView"]).value("byteOffset", 0u)],
                                   stride * count);
        ids[name] = attribute->unique_id();
        accessor.erase("bufferView");
    }
    file.accessor(file.primitive()["indices"]).erase("bufferView");

    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(coded, &buffer).ok());
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", file.addView(*buffer.buffer())},
                                                                    {"attributes", ids}};
    return file;
}

struct Compression : PackedMeshes {
    Result<Converted> convertFile(const EditedGlb& file) { return convert("a.glb", asText(file.bytes())); }
};

TEST_F(Compression, MeshoptAndDracoKeepMaterialsSkinsMorphsAndAnimations) {
    for (const EditedGlb& file : {meshoptFile(), meshoptFile("INDICES"), dracoFile()}) {
        expectRich(packed(file.bytes()), 2e-4f);
        EXPECT_EQ(warnings, "");
        EXPECT_TRUE(failsWith(readGlb(file.bytes()), "pack"));
    }
}

TEST_F(Compression, TheCompressedDataMayBeInAnotherFile) {
    for (EditedGlb file : {meshoptFile(), dracoFile()}) {
        file.json["buffers"][0]["uri"] = "the%20data.bin";
        std::filesystem::remove(write("the data.bin", ""));
        EXPECT_TRUE(failsWith(convert("a.gltf", file.json.dump()), "data.bin is missing"));
        write("the data.bin", asText(file.binary));
        expectRich(load(assets.models, "a.gltf", file.json.dump()), 2e-4f);
    }
}

TEST_F(Compression, WhatMeshoptForbidsIsAnErrorThatNamesTheViewAndTheCause) {
    const auto with = [&](const char* key, const nlohmann::json& value) {
        EditedGlb file = meshoptFile();
        file.view(file.accessor(
            file.primitive()["attributes"]["NORMAL"])["bufferView"])["extensions"]["EXT_meshopt_compression"][key] =
            value;
        return convertFile(file);
    };
    EXPECT_TRUE(failsWith(with("mode", "ZIP"), "a.glb: buffer view "));
    EXPECT_TRUE(failsWith(with("filter", "COLOR"), "filter \"COLOR\" is unknown"));
    EXPECT_TRUE(failsWith(with("byteStride", 12), "a stride of 12"));
    EXPECT_TRUE(failsWith(with("mode", "TRIANGLES"), "a stride of 8"));
    EXPECT_TRUE(failsWith(with("count", -1), "a count of 0"));
    EXPECT_TRUE(failsWith(with("count", 1 << 26), "damaged"));
    EXPECT_TRUE(failsWith(with("count", UINT64_MAX), "over the limit"));
    EXPECT_TRUE(failsWith(with("byteLength", 1 << 20), "past the end"));
    EXPECT_TRUE(failsWith(with("byteLength", 40), "damaged"));
    EXPECT_TRUE(failsWith(with("buffer", 7), "is not there"));
}

TEST_F(Compression, FaultyDracoIsAnErrorThatNamesTheMeshAndTheCause) {
    const auto with = [&](const char* key, const nlohmann::json& value) {
        EditedGlb file = dracoFile();
        file.primitive()["extensions"]["KHR_draco_mesh_compression"][key] = value;
        return convertFile(file);
    };
    EXPECT_TRUE(
        failsWith(with("bufferView", 99), "a.glb: mesh 0: its Draco data is in a buffer view that is not there"));
    EXPECT_TRUE(failsWith(with("bufferView", 0), "damaged"));
    EXPECT_TRUE(failsWith(with("attributes", {{"POSITION", 99}}), "has no POSITION"));
    EXPECT_TRUE(failsWith(with("attributes", 1), "names no attributes"));
}

TEST_F(Compression, AFileWithDamagedBytesIsReadOrRefused) {
    Random random{1};
    int refused = 0;
    const std::size_t plainSize = EditedGlb{richModel()}.binary.size();
    for (const EditedGlb& sound : {meshoptFile(), dracoFile()}) {
        for (int i = 0; i < (fullCheck() ? 500 : 12); ++i) {
            EditedGlb file = sound;
            file.binary[plainSize + random.next() % (file.binary.size() - plainSize)] ^= 0x55;
            refused += convertFile(file) ? 0 : 1;
        }
    }
    EXPECT_GT(refused, 0);
}

} // namespace
} // namespace orrery::test
