#include <support/allocations.hpp>
#include <support/checks.hpp>

#include <orrery/assets/assets.hpp>
#include <orrery/assets/gltf.hpp>
#include <orrery/assets/mesh_builder.hpp>
#include <orrery/core/spline.hpp>

namespace orrery::test {
namespace {

/// Positive only for a closed mesh that faces outwards. It also checks that normals point the way that faces do.
float volumeOf(const Mesh& mesh) {
    float volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t c) { return mesh.vertices.at(mesh.indices[i + c]); };
        const Vec3 face = glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
        for (std::size_t c = 0; c < 3; ++c) EXPECT_GT(glm::dot(face, corner(c).normal), 0);
        volume += glm::dot(face, corner(0).position) / 6;
    }
    return volume;
}

TEST(Models, MergeIntoOneMeshThatFacesOutwardsEvenWhereAPartIsMirrored) {
    Model model;
    const Mesh cube = MeshBuilder{}.box(Vec3{1}).mesh();
    const std::uint32_t root = model.addPart({.transform = {up}}, {{cube}});
    model.addPart({.parent = root, .transform = {right * 5.f, noRotation, {-2, 1, 1}}}, {{cube}});
    EXPECT_NEAR(volumeOf(model.merged()), 3, 1e-4);
    EXPECT_EQ(model.merged().bounds(), model.bounds());
    EXPECT_EQ(model.merged().positions().size(), 2 * cube.vertices.size());
}

TEST(MeshBuilder, ShapesAreClosedFaceOutwardsAndHaveTheirVolumes) {
    const auto fine = [] { return MeshBuilder{}.segments(96).at({3, 4, 5}); };
    EXPECT_NEAR(volumeOf(fine().box({1, 2, 3}).mesh()), 6, 1e-4);
    EXPECT_NEAR(volumeOf(fine().box({1, 2, 3}, 0.1f).mesh()), 5.93, 0.01);
    EXPECT_NEAR(volumeOf(fine().sphere(1).mesh()), 4 * pi / 3, 0.02);
    EXPECT_NEAR(volumeOf(fine().dome(1).mesh()), 2 * pi / 3, 0.02);
    EXPECT_NEAR(volumeOf(fine().cylinder(1, 2).mesh()), 2 * pi, 0.02);
    EXPECT_NEAR(volumeOf(fine().cone(1, 0, 3).mesh()), pi, 0.02);
    EXPECT_NEAR(volumeOf(fine().capsule(1, 4).mesh()), 2 * pi + 4 * pi / 3, 0.03);
    EXPECT_NEAR(volumeOf(fine().torus(2, 0.5f).mesh()), pi * pi, 0.1);
    EXPECT_NEAR(volumeOf(fine().prism(std::vector<Vec2>{{0, 0}, {2, 0}, {0, 1}}, 3).mesh()), 3, 1e-4);
    EXPECT_NEAR(volumeOf(fine().at({1, 0, 0}, noRotation, {-2, 1, 1}).add(fine().box({1, 1, 1}).mesh()).mesh()), 2,
                1e-4);
}

TEST(Meshes, ATubeRoundACircleIsATorusAndCanBeShapedAgainWithNoAllocation) {
    std::array<Transform, 97> nodes{};
    Mesh tube;
    tube.shapeAsTube(nodes, 1, 96);
    for (std::size_t i = 1; i < nodes.size(); ++i) nodes[i] = nextNode(nodes[i - 1], 4 * pi / 96, {0.3f, 0.4f});
    const AllocationCounter allocations;
    tube.shapeAsTube(nodes, 0.5f, 96);
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_NEAR(volumeOf(tube), pi * pi, 0.1);
}

Model threeLevels() {
    Model model{.images = {Image{{3, 2}, {10, 20, 30, 40}}}};
    const Material glow{.shading = Shading::unlit,
                        .color = {0.1f, 0.2f, 0.3f, 0.4f},
                        .emissive = {4, 2, 0},
                        .specular = 0.7f,
                        .shininess = 20,
                        .twoSided = true,
                        .blend = Blend::additive};
    const auto root = model.addPart({.name = "root", .transform = {{10, 0, 0}, exact::angleAxis(pi / 2, up)}}, {});
    const auto arm = model.addPart({"arm", root, {{2, 0, 0}, noRotation, Vec3{2}}},
                                   {{MeshBuilder{}.color({1, 0, 0}).box(Vec3{1}).mesh(), glow, 0}});
    model.parts.push_back({"hand", arm, {{0, 3, 0}}, {0}});
    return model;
}

Result<Model> loadBytes(const Bytes& bytes) {
    return loadGltf("model.glb", [&](const std::string&) -> Result<Bytes> { return bytes; });
}

TEST(Gltf, ThreeLevelsOfNodesAndOneMeshUsedTwiceComeBack) {
    const Model model = must(loadBytes(encodeGlb(threeLevels())));
    ASSERT_EQ(model.parts.size(), 3);
    ASSERT_EQ(model.surfaces.size(), 1);
    EXPECT_EQ(model.parts[2].name, "hand");
    EXPECT_EQ(model.triangles(), 24);
    EXPECT_TRUE(near(model.bounds().min, {9, -1, -3}));
    EXPECT_TRUE(near(model.bounds().max, {11, 7, -1}));
    EXPECT_EQ(model.images, threeLevels().images);
    EXPECT_EQ(model.surfaces[0].mesh.vertices[0].color, (Color{1, 0, 0}));

    const Material& material = model.surfaces[0].material;
    EXPECT_EQ(material.color, (Color{0.1f, 0.2f, 0.3f, 0.4f}));
    EXPECT_EQ(material.emissive, (Color{4, 2, 0}));
    EXPECT_TRUE(near({material.specular, material.shininess, 0}, {0.7f, 20, 0}, 1e-4f));
    EXPECT_TRUE(material.shading == Shading::unlit && material.twoSided && material.blend == Blend::additive);
}

/// A unit square as a strip with no normals, under a node whose matrix mirrors it.
const std::string square = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0, "matrix": [-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
    "accessors": [{"bufferView": 0, "componentType": 5121, "count": 4, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 16, "byteStride": 4}],
    "buffers": [{"uri": "side%20file.bin", "byteLength": 16}]})";

Result<Model> loadSquare(const std::string& json) {
    const Scratch scratch;
    scratch.write("side file.bin", asText(Bytes{0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9, 1, 1, 0, 9}));
    return loadGltf(scratch.write("square.gltf", json));
}

TEST(Gltf, ReadsSideFilesStridesStripsAndMatrices) {
    const Model model = must(loadSquare(square));
    EXPECT_EQ(model.triangles(), 2);
    EXPECT_TRUE(near(model.bounds().min, {-2, 0, 5}));
    for (const Vertex& vertex : model.surfaces.at(0).mesh.vertices) EXPECT_EQ(vertex.normal, -forward);
}

TEST(Gltf, AFaultIsNamed) {
    EXPECT_TRUE(failsWith(loadSquare(replaced(square, "\"count\": 4", "\"count\": 5")),
                          "square.gltf: mesh 0: accessor 0 reaches past the end"));
    EXPECT_TRUE(failsWith(loadSquare(replaced(square, "\"count\": 4", "\"count\": 4000000000")), "over the limit"));
    EXPECT_TRUE(failsWith(loadSquare(replaced(square, "\"mesh\": 0", "\"children\": [0]")), "do not form a tree"));
    EXPECT_TRUE(failsWith(loadSquare(replaced(square, "\"mesh\": 0", "\"mesh\": 3")), "mesh 3: it is not there"));
    EXPECT_TRUE(failsWith(loadSquare(replaced(square, "side%20file", "gone")), "gone.bin"));
    EXPECT_TRUE(failsWith(loadSquare(replaced(square, "\"meshes\":", "\"meshes\"")), "line 3"));
    EXPECT_TRUE(
        failsWith(loadSquare(replaced(square, "{", R"({"extensionsRequired": ["KHR_draco_mesh_compression"],)")),
                  "needs the extension KHR_draco"));
}

/// The square, skinned to a joint under a root that is turned a quarter about z. Its own node is far off, which a skin
/// ignores.
const std::string rigged = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [2, 1]}],
    "nodes": [{"name": "joint"}, {"children": [0], "rotation": [0, 0, 0.70710678, 0.70710678]}, {"mesh": 0, "skin": 0, "translation": [9, 9, 9]}],
    "skins": [{"joints": [0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "targets": [{"POSITION": 0}], "mode": 5}]}],
    "animations": [{"name": "walk", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
                    "samplers": [{"input": 3, "output": 0, "interpolation": "STEP"}]}],
    "accessors": [{"bufferView": 0, "componentType": 5121, "count": 4, "type": "VEC3"},
                  {"componentType": 5121, "count": 4, "type": "VEC4"},
                  {"bufferView": 0, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
                  {"bufferView": 0, "byteOffset": 1, "componentType": 5121, "count": 4, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 16, "byteStride": 4}],
    "buffers": [{"uri": "side%20file.bin", "byteLength": 16}]})";

TEST(Gltf, ASkinUnderATurnedRootStandsAsItShouldWithItsMorphsAndKeys) {
    const Model model = must(loadSquare(rigged));
    EXPECT_TRUE(near(model.bounds().min, {-1, 0, 0}));
    EXPECT_TRUE(near(model.bounds().max, {0, 1, 0}));
    EXPECT_EQ(model.surfaces.at(0).mesh.morphs.size(), 1);
    const Animation::Channel& channel = model.animations.at(0).channels.at(0);
    EXPECT_EQ(std::tuple(model.animations[0].name, model.parts.at(channel.part).name, channel.curve, channel.width()),
              std::tuple("walk", "joint", Animation::Channel::Curve::step, 3));
    EXPECT_TRUE(failsWith(loadSquare(replaced(rigged, "\"joints\": [0]", "\"joints\": [7]")), "skin 0"));
    EXPECT_TRUE(failsWith(loadSquare(replaced(rigged, "\"output\": 0", "\"output\": 3")),
                          "animation \"walk\": it has 4 numbers for 4 keys"));
}

TEST(Gltf, WhatTinygltfWouldFollowUncheckedIsRefused) {
    const Bytes whole = encodeGlb(threeLevels());
    const std::string glb{asText(whole)};
    const auto load = [](const std::string& file) { return loadBytes({file.begin(), file.end()}); };

    std::string overrun = glb;
    overrun.resize(glb.size() - 8);
    const auto size = static_cast<std::uint32_t>(overrun.size());
    for (std::size_t i = 0; i < 4; ++i) overrun[8 + i] = static_cast<char>(size >> (8 * i));
    EXPECT_TRUE(failsWith(load(overrun), "model.glb: the file is cut short"));

    std::string empty = glb;
    const std::size_t digits = glb.find(':', glb.find("byteLength", glb.find("\"buffers\""))) + 1;
    const std::size_t count = glb.find('}', digits) - digits;
    empty.replace(digits, count, "0" + std::string(count - 1, ' '));
    EXPECT_TRUE(failsWith(load(empty), "model.glb: buffer 0 is empty"));

    EXPECT_TRUE(failsWith(
        loadSquare(replaced(square, "\"byteStride\": 4}],", R"("byteOffset": 16}], "images": [{"bufferView": 0}],)")),
        "image 0 starts past the end of its buffer"));
}

TEST(Gltf, NumbersThatNoFloatHoldsAndNodesWithTwoParentsAreRefused) {
    EXPECT_TRUE(failsWith(loadSquare(replaced(rigged, "[9, 9, 9]", "[9, 1e39, 9]")), "a number that is out of range"));
    EXPECT_TRUE(
        failsWith(loadSquare(replaced(square, "\"mode\": 5}]}],",
                                      R"("mode": 5, "material": 0}]}], "materials": [{"alphaCutoff": 1e39}],)")),
                  "a material has a number that is out of range"));
    EXPECT_TRUE(failsWith(loadSquare(replaced(rigged, "[2, 1]", "[0, 0]")), "do not form a tree"));
}

TEST(Gltf, NormalsAndWeightsThatAreWorkedOutAreFinite) {
    Mesh mesh = MeshBuilder{}.box(Vec3{1}).mesh();
    mesh.influences.resize(mesh.vertices.size(), {.weights = {1e18f / 2, -1e18f / 2, 1e-30f, 0}});
    const Model model = must(loadBytes(encodeGlb(Model::of(mesh))));
    EXPECT_EQ(model.surfaces.at(0).mesh.influences.at(0).weights, (Vec4{1, 0, 0, 0}));
    mesh.vertices[0].position.x = 1e30f;
    EXPECT_TRUE(failsWith(loadBytes(encodeGlb(Model::of(mesh))), "is beyond 10^18"));
}

TEST(Gltf, AModelWithEmptyListsIsWrittenAsAFileThatLoads) {
    const Model model = must(loadBytes(encodeGlb({.skins = {{}}, .animations = {{"idle"}}})));
    EXPECT_EQ(model.parts.size(), 1);
    EXPECT_EQ(model.animations.at(0).name, "idle");
}

TEST(Gltf, AFileCutAnywhereIsRefused) {
    const Bytes bytes = encodeGlb(threeLevels());
    for (std::ptrdiff_t size = 0; size < std::ssize(bytes); size += 7)
        EXPECT_FALSE(loadBytes({bytes.begin(), bytes.begin() + size})) << size;
}

TEST(Assets, AFolderIsLoadedByNameAndOneBadFileStopsNoOther) {
    const Scratch scratch;
    scratch.write("a broken.png", "not a picture");
    scratch.write("things/robot.GLB", asText(encodeGlb(threeLevels())));
    scratch.write("beep.wav", asText(encodeWav({.samples = {1, 2}})));
    scratch.write("notes.txt", "ignored");

    Assets assets;
    EXPECT_TRUE(failsWith(assets.loadFolder(scratch.folder()), "a broken.png: not a PNG"));
    EXPECT_NE(assets.models.find("things/robot"), nullptr);
    EXPECT_NE(assets.sounds.find("beep"), nullptr);
    EXPECT_TRUE(failsWith(assets.loadFolder(scratch.path("gone")), "cannot read the folder"));
}

} // namespace
} // namespace orrery::test
