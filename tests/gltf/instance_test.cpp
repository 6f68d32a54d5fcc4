#include "gltf_file.hpp"

#include "../../src/assets/models/gltf_write.hpp"

namespace orrery::test {
namespace {

Json& instanceAttributes(GltfFile& file) {
    return file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

/// The node with instances is moved, and has a child with a mesh of its own.
GltfFile fileWithInstances() {
    GltfFile file = fileWithEverything();
    file.json["nodes"][0]["translation"] = {0, 0, 5};
    file.json["nodes"][0]["children"] = {file.add("nodes", {{"mesh", 0}, {"name", "child"}})};
    return file;
}

TEST(GltfInstances, EachIsAPartWithinItsNodeAndTheyShareASurface) {
    const Model model = must(fileWithInstances().load());
    ASSERT_EQ(model.parts.size(), 4);
    EXPECT_EQ(model.parts[1].name, "child");
    EXPECT_EQ(model.parts[3].name, "it (instance 1)");
    EXPECT_EQ(model.surfaces.size(), 1);
    EXPECT_EQ(model.triangles(), 3);
    EXPECT_TRUE(near(model.bounds().min, {0, -3, 5}));
    EXPECT_TRUE(near(model.bounds().max, {10, 1, 5}));
}

TEST(GltfInstances, TheyArePackedAsInstancesAgain) {
    const Model model = must(fileWithInstances().load());
    const Bytes written = encodeGlbWithAllUvs(model, {});
    EXPECT_EQ(jsonOfGlb(written)["nodes"].size(), 2);
    EXPECT_EQ(must(GltfFile::loadGlb(written)).merged().positions(), model.merged().positions());
}

TEST(GltfInstances, OnesThatAGameHasChangedAreWrittenAsNodes) {
    Model model = must(fileWithInstances().load());
    model.parts[3].name = "special";
    const Bytes written = encodeGlbWithAllUvs(model, {});
    EXPECT_EQ(jsonOfGlb(written)["nodes"].size(), 4);
    EXPECT_EQ(must(GltfFile::loadGlb(written)).merged().positions(), model.merged().positions());
}

TEST(GltfInstances, RulesThatDoNotAskForThemGetTheMeshOnceAndAWarning) {
    GltfFile file = fileWithInstances();
    EXPECT_EQ(must(file.load({})).parts.size(), 4); // the file requires them
    file.json.erase("extensionsRequired");
    const Bytes written = encodeGlbWithAllUvs(must(file.load()), {});
    testing::internal::CaptureStderr();
    const Model packed = must(GltfFile::loadGlb(written, {}));
    EXPECT_TRUE(contains(testing::internal::GetCapturedStderr(), "left out: instances"));
    const Model raw = must(file.load({}));
    EXPECT_TRUE(contains(file.warnings, "a.glb: left out: instances, since GltfOptions::instances is not set"));

    file.json["nodes"][0].erase("extensions");
    const Model plain = must(file.load());
    for (const Model* model : {&raw, &packed}) {
        EXPECT_EQ(model->parts.size(), plain.parts.size());
        EXPECT_EQ(model->merged().positions(), plain.merged().positions());
    }
}

TEST(GltfInstances, AQuantisedRotationIsNormalised) {
    GltfFile file;
    const Bytes quarterTurn{0, 0, 90, 90};
    instanceAttributes(file)["ROTATION"] = file.add("accessors", {{"bufferView", file.addView(quarterTurn)},
                                                                  {"componentType", 5120},
                                                                  {"normalized", true},
                                                                  {"count", 1},
                                                                  {"type", "VEC4"}});
    EXPECT_TRUE(near(must(file.load()).bounds().min, {-1, 0, 0}));
}

TEST(GltfInstances, AttributesThatDisagreeOrAreMissingAreAnError) {
    GltfFile file = fileWithEverything();
    instanceAttributes(file)["SCALE"] = file.addFloats("VEC3", {1, 1, 1});
    EXPECT_TRUE(failsWith(file.load(), "a.glb: the instances of node 0: SCALE has 3 numbers for 2 instances"));
    instanceAttributes(file)["SCALE"] = file.addFloats("VEC3", {1, 1, 1, 1, 1, NAN});
    EXPECT_TRUE(failsWith(file.load(), "not finite"));
    instanceAttributes(file)["SCALE"] = 999;
    EXPECT_TRUE(failsWith(file.load(), "SCALE refers to an accessor that is not there"));
}

TEST(GltfInstances, TooManyAreRefused) {
    GltfFile file;
    instanceAttributes(file)["TRANSLATION"] = file.addFloats("VEC3", std::vector<float>(3 * (maxModelInstances + 1)));
    EXPECT_TRUE(failsWith(file.load(), "over the limit of 65536 instances"));

    file.json["accessors"].back()["count"] = maxModelInstances;
    file.attributes() = {{"POSITION", file.addFloats("VEC3", std::vector<float>(std::size_t{3} * 1026))}};
    EXPECT_TRUE(failsWith(file.load(), "its instances are over the limit of 67108864 vertices"));
}

} // namespace
} // namespace orrery::test
