#include "gltf_file.hpp"

namespace orrery::test {
namespace {

TEST(GltfMaterials, EachPropertyOfEachExtensionReachesItsField) {
    GltfFile file = fileWithEverything();
    const Model model = must(file.load());
    EXPECT_EQ(file.warnings, "");
    const Material& it = model.surfaces.at(0).material;
    EXPECT_EQ(it.color, (Color{0.1f, 0.2f, 0.3f, 0.4f}));
    EXPECT_EQ(it.emissive, (Color{4, 2, 0}));
    EXPECT_EQ((Vec4{it.metallic, it.roughness, it.ior, it.maskCutoff}), Vec4(0.5f, 0.6f, 1.33f, 0.25f));
    EXPECT_EQ((Vec2{it.normalScale, it.occlusionStrength}), Vec2(2, 0.75f));
    EXPECT_EQ(it.dielectric, (SpecularLayer{.strength = 0.7f, .color = {2, 1, 0.5f}}));
    EXPECT_EQ(it.clearcoat, (ClearcoatLayer{.strength = 0.8f, .roughness = 0.9f, .normalScale = 3}));
    EXPECT_EQ(it.sheen, (SheenLayer{.color = {0.3f, 0.2f, 0.1f}, .roughness = 0.35f}));
    EXPECT_EQ(
        it.transmission,
        (TransmissionLayer{
            .strength = 0.45f, .thickness = 5, .attenuationColor = {0.4f, 0.5f, 0.6f}, .attenuationDistance = 6}));
    EXPECT_EQ(it.iridescence,
              (IridescenceLayer{.strength = 0.55f, .ior = 1.8f, .minNanometres = 200, .maxNanometres = 600}));
    EXPECT_EQ(it.anisotropy, (AnisotropyLayer{.strength = 0.65f, .rotation = -1}));
    for (std::size_t map = 0; map < materialMapCount; ++map)
        EXPECT_EQ(pixelOf(model, model.surfaces[0].images(), static_cast<MaterialMap>(map)).r, map);
}

TEST(GltfMaterials, EachMapHasItsOwnTransformSamplerAndUvs) {
    const Material it = must(fileWithEverything().load()).surfaces.at(0).material;
    EXPECT_EQ(it.placements[MaterialMap::normal],
              (TexturePlacement{{0.25f, 0.5f}, {2, 3}, 1.5f, false, Wrap::clamp, Wrap::mirror, true}));
    EXPECT_EQ(it.placements[MaterialMap::occlusion], TexturePlacement{.secondUvs = true});
    EXPECT_EQ(it.placements[MaterialMap::color], TexturePlacement{});
}

TEST(GltfMaterials, TheColourMapsSamplerIsTheMaterialsAndLeavesOtherMapsAlone) {
    GltfFile file = fileWithEverything();
    file.json["samplers"][0]["wrapT"] = 33071;
    file.json["textures"][0]["sampler"] = 0;
    const Material it = must(file.load()).surfaces.at(0).material;
    EXPECT_EQ(it.wrap, Wrap::clamp);
    EXPECT_TRUE(it.pixelated);
    EXPECT_EQ(it.placements[MaterialMap::color], TexturePlacement{});
    EXPECT_EQ(it.placements[MaterialMap::emissive],
              (TexturePlacement{.wrapU = Wrap::repeat, .wrapV = Wrap::repeat, .pixelated = false}));
}

TEST(GltfMaterials, WritingLosesNothing) {
    const Model model = must(fileWithEverything().load());
    const Bytes written = encodeGlb(model);
    const Model again = must(GltfFile::loadGlb(written));
    expectSameMaterials(model, again);
    EXPECT_EQ(again.surfaces.at(0).mesh.secondUvs, std::vector(3, Vec2(0.5f, 0.25f)));
    EXPECT_EQ(encodeGlb(again), written);
    EXPECT_EQ(jsonOfGlb(written)["extensionsUsed"].size(), 11);
}

TEST(GltfMaterials, APlainMaterialIsWrittenWithNoExtension) {
    const Json written = jsonOfGlb(encodeGlb(must(GltfFile{}.load())));
    EXPECT_EQ(written["materials"], Json::parse("[{}]"));
    EXPECT_FALSE(written.contains("extensionsUsed"));
}

TEST(GltfMaterials, APrimitiveWithNoneIsGreyPlasticAsInBlender) {
    GltfFile file;
    file.primitive().erase("material");
    EXPECT_EQ(must(file.load()).surfaces.at(0).material,
              (Material{.shading = Shading::physical, .color = white * 0.8f, .specular = 0, .roughness = 0.6f}));
    EXPECT_EQ(file.warnings, "");
}

TEST(GltfMaterials, AnyTwoSetsOfUvsAreKeptAndAThirdIsNamed) {
    GltfFile file;
    file.addTexture({});
    for (int set = 1; set <= 3; ++set) file.attributes()[concat("TEXCOORD_", set)] = file.addUvs({set, 0});
    file.setMaterial(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"texCoord":2}},
        "normalTexture":{"index":0,"texCoord":1,"extensions":{"KHR_texture_transform":{"texCoord":3}}},
        "emissiveTexture":{"index":0},"occlusionTexture":{"index":0,"texCoord":7}})");
    const Model::Surface surface = must(file.load()).surfaces.at(0);
    EXPECT_EQ(surface.mesh.vertices.at(0).uv.x, 2);
    EXPECT_EQ(surface.mesh.secondUvs.at(0).x, 3);
    EXPECT_FALSE(surface.material.placements[MaterialMap::color].secondUvs);
    EXPECT_TRUE(surface.material.placements[MaterialMap::normal].secondUvs);
    EXPECT_TRUE(contains(file.warnings, "a.glb: left out: TEXCOORD_0"));
    EXPECT_TRUE(contains(file.warnings, "a.glb: a map uses TEXCOORD_7, which its mesh lacks"));
}

TEST(GltfMaterials, SpecularGlossinessKeepsItsReflectanceAndTakesThePlaceOfItsFallback) {
    GltfFile file;
    file.addTexture({1, 2, 3});
    file.addTexture({10, 20, 30, 204});
    file.addTexture({99, 99, 99});
    file.setMaterial(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":2},"metallicRoughnessTexture":{"index":2}},
        "extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0.5,0.25,0,0.75],
            "specularFactor":[1,0.75,0.25],"glossinessFactor":0.25,"diffuseTexture":{"index":0},
            "specularGlossinessTexture":{"index":1,"extensions":{"KHR_texture_transform":{"scale":[4,4]}}}}}})");
    const Model model = must(file.load());
    const Material& it = model.surfaces.at(0).material;
    const Model::MapImages images = model.surfaces[0].images();
    EXPECT_EQ(it.color, (Color{0.5f, 0.25f, 0, 0.75f}));
    EXPECT_EQ(it.metallic, 0);
    EXPECT_EQ(it.dielectric.color, (Color{1, 0.75f, 0.25f}));
    EXPECT_NEAR(std::pow((it.ior - 1) / (it.ior + 1), 2), 1, 0.5 / 255);
    EXPECT_EQ(pixelOf(model, images, MaterialMap::color), (Pixel{1, 2, 3}));
    EXPECT_EQ(pixelOf(model, images, MaterialMap::specularColor).b, 30);
    EXPECT_NEAR(it.roughness * pixelOf(model, images, MaterialMap::metalRough).g / 255.0, 1 - 0.25 * 0.8, 0.5 / 255);
    EXPECT_EQ(it.placements[MaterialMap::metalRough].scale, Vec2(4));
    EXPECT_EQ(model.images.size(), 3);

    file.json["textures"][1]["source"] = 2; // which is opaque
    const Model::Surface even = must(file.load()).surfaces.at(0);
    EXPECT_EQ(even.material.roughness, 0.75f);
    EXPECT_FALSE(even.metalRoughImage);
}

TEST(GltfMaterials, VariantsHaveTheirNamesMaterialsAndImages) {
    const Model model = must(fileWithEverything().load());
    EXPECT_EQ(model.variants, (std::vector<std::string>{"Day", "Night"}));
    const Model::VariantMaterial& night = model.surfaces.at(0).variants.at(1);
    EXPECT_EQ(night.variants, std::vector{1u});
    EXPECT_EQ(night.material.color, (Color{1, 0, 0}));
    EXPECT_EQ(pixelOf(model, night.images, MaterialMap::color).r, 2);
}

TEST(GltfMaterials, AFaultIsNamedOnceAndTheRestIsRead) {
    GltfFile file;
    file.json["meshes"][0]["primitives"].push_back(Json(file.primitive()));
    file.setMaterial(R"({"normalTexture":{"index":5},"extensions":{"KHR_materials_ior":7,
        "KHR_materials_sheen":{"sheenColorFactor":[1,1],"sheenRoughnessFactor":1e300},
        "KHR_materials_clearcoat":{"clearcoatFactor":"1","clearcoatRoughnessFactor":-2}}})");
    const Material it = must(file.load()).surfaces.at(1).material;
    EXPECT_EQ(it.sheen, SheenLayer{.roughness = 1});
    EXPECT_EQ(it.clearcoat, ClearcoatLayer{});
    for (const char* fault :
         {"normalTexture refers to a texture that is not there", "KHR_materials_ior is not an object",
          "sheenColorFactor is not a list of 3 numbers", "clearcoatFactor is not a number"})
        EXPECT_TRUE(contains(file.warnings, concat("a.glb: material 0: ", fault)));
    EXPECT_EQ(std::ranges::count(file.warnings, '\n'), 4);
}

TEST(GltfMaterials, VariantsOverTheLimitAreRefused) {
    GltfFile file;
    file.primitive()["extensions"]["KHR_materials_variants"]["mappings"] = std::vector(maxModelVariantMaterials + 1, 0);
    EXPECT_TRUE(failsWith(file.load(), "a.glb: mesh 0: the variants are over the limit of 65536 materials"));
}

} // namespace
} // namespace orrery::test
