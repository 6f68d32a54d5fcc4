#include "meshes.hpp"

#include <render/studio.hpp>

#include <orrery/import/bake.hpp>

namespace orrery::test {
namespace {

Vec2 secondUvAt(Vec3 position) {
    return {position.x + 2 * position.z, position.y - position.z};
}

/// Its second UVs follow from its positions, and its tangents from its normals.
Mesh withAttributes(Mesh mesh) {
    for (const Vertex& vertex : mesh.vertices) {
        mesh.secondUvs.push_back(secondUvAt(vertex.position));
        mesh.tangents.emplace_back(vertex.normal.z, vertex.normal.x, vertex.normal.y, -1);
    }
    return mesh;
}

void expectAttributes(const Mesh& mesh) {
    ASSERT_TRUE(mesh.hasTangents() && mesh.hasSecondUvs());
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const auto& [position, normal, uv, color] = mesh.vertices[i];
        ASSERT_LT(glm::distance(mesh.secondUvs[i], secondUvAt(position)), 1e-4f);
        ASSERT_LT(glm::distance(mesh.tangents[i], Vec4{normal.z, normal.x, normal.y, -1}), 1e-4f);
    }
}

Mesh markedBox() {
    return withAttributes(MeshBuilder{}.box({1, 2, 3}).mesh());
}

TEST_F(PackedMeshes, KeepTheirTangentsSecondUvsAndTheMorphsOfTangents) {
    Mesh box = markedBox();
    box.morphs = {std::vector<Shift>(box.vertices.size(), {.tangent = up})};
    const Mesh read = packed(encodeGlb(Model::of(box))).surfaces.at(0).mesh;
    expectAttributes(read);
    EXPECT_EQ(read.morphs.at(0).back().tangent, up);
}

TEST_F(PackedMeshes, HaveTheirTrianglesInTheSameOrderWithTangentsAsWithout) {
    Mesh plain = ballOf(12);
    Mesh split = plain;
    split.flatten();
    for (std::size_t i = 0; i < split.vertices.size(); ++i) {
        split.vertices[i] = plain.vertices[plain.indices[i]];
        split.tangents.emplace_back(i / 3 % 2 == 0 ? right : up, 1);
    }
    plain = packed(encodeGlb(Model::of(plain))).merged();
    split = packed(encodeGlb(Model::of(split))).merged();
    EXPECT_GT(split.vertices.size(), plain.vertices.size());
    ASSERT_EQ(split.indices.size(), plain.indices.size());
    for (std::size_t i = 0; i < plain.indices.size(); ++i)
        ASSERT_EQ(split.vertices[split.indices[i]].position, plain.vertices[plain.indices[i]].position);
}

TEST(MeshAttributes, SurviveFlatteningAndFracture) {
    Mesh flat = markedBox();
    flat.flatten();
    EXPECT_EQ(flat.vertices.size(), 36);
    expectAttributes(flat);

    const Material outer{.color = red};
    const Baked baked = must(fractureModel(Model::of(markedBox(), outer), {.pieces = 3}));
    std::size_t checked = 0;
    for (const Model::Part& part : baked.model.parts) {
        if (part.surfaces.empty()) continue;
        Model::Surface surface = baked.model.surfaces[part.surfaces[0]];
        ASSERT_EQ(surface.material.color, red);
        for (Vertex& vertex : surface.mesh.vertices) vertex.position = part.transform.apply(vertex.position);
        expectAttributes(surface.mesh);
        ++checked;
    }
    EXPECT_EQ(checked, 3);
}

TEST(MeshAttributes, MergingAMirroredPartMirrorsItsTangentAndItsBitangent) {
    Mesh quad = MeshBuilder{}.quad({1, 1}).mesh();
    quad.tangents.assign(4, {right, 1});
    Model model = Model::of(quad);
    model.parts[0].transform.scale = {-2, 1, 1};
    const Mesh merged = model.merged();
    EXPECT_EQ(merged.tangents.at(0), (Vec4{-right, -1}));
    EXPECT_TRUE(merged.secondUvs.empty());

    model.addPart({}, {{MeshBuilder{}.quad({1, 1}).mesh()}});
    EXPECT_TRUE(model.merged().tangents.empty());
}

TEST(MeshAttributes, FaultyTangentsAreLeftOutAndSoAreThoseWithNoNormals) {
    EditedGlb faulty{Model::of(markedBox())};
    faulty.accessor(faulty.primitive()["attributes"]["TANGENT"])["count"] = 5;
    const Mesh read = must(readGlb(faulty.bytes())).surfaces.at(0).mesh;
    EXPECT_TRUE(read.tangents.empty() && read.hasSecondUvs());

    EditedGlb flat{Model::of(markedBox())};
    flat.primitive()["attributes"].erase("NORMAL");
    EXPECT_TRUE(must(readGlb(flat.bytes())).surfaces.at(0).mesh.tangents.empty());
}

TEST_F(PackedMeshes, MayBeQuantised) {
    Mesh quad = MeshBuilder{}.quad({2, 2}).mesh();
    quad.tangents.assign(4, {right, 1});
    EditedGlb file{Model::of(quad)};
    file.require("KHR_mesh_quantization");
    const auto store = [&](const char* name, int type, bool normalized, std::size_t view, int stride) {
        file.accessor(file.primitive()["attributes"][name])
            .update({{"bufferView", view}, {"componentType", type}, {"normalized", normalized}});
        file.view(view)["byteStride"] = stride;
    };
    const std::vector<std::int16_t> corners{-800, -800, 0, 0, 800, -800, 0, 0, -800, 800, 0, 0, 800, 800, 0, 0};
    store("POSITION", 5122, false, file.addView(corners), 8);
    store("NORMAL", 5120, true, file.addView(std::vector(4, std::array<std::int8_t, 4>{0, 0, 127, 0})), 4);
    store("TANGENT", 5120, true, file.addView(std::vector(4, std::array<std::int8_t, 4>{0, -128, 0, -127})), 4);
    file.json["nodes"][0]["scale"] = {1. / 800, 1. / 800, 1. / 800};

    const Mesh merged = packed(file.bytes()).merged();
    EXPECT_TRUE(near(merged.bounds().max, {1, 1, 0}));
    EXPECT_TRUE(near(merged.vertices.at(0).normal, {0, 0, 1}));
    EXPECT_LT(glm::distance(merged.tangents.at(0), Vec4{-up, -1}), 1e-5f);
}

/// Its material's normal map leans all the way to the bitangent, and its shader shows that normal.
struct Varyings : Studio {
    Varyings() {
        assets.images.add("leaning", Image{{1, 1}, {128, 255, 128}});
        assets.shaders.add("normal", {"void shade(inout Surface s) { s.emission = 0.5 + 0.25 * s.normal; }"});
        quad.tangents.assign(4, {right, 1});
    }

    testing::AssertionResult hasBitangent(Vec3 bitangent) {
        const Vec3 light = 0.5f + 0.25f * bitangent;
        return shows(at(shoot(), 0.1f, 0.1f), {light.r, light.g, light.b}, 2);
    }

    Mesh quad = MeshBuilder{}.quad({4, 4}).mesh();
    const Material material{.color = black, .normalMap = "leaning", .specular = 0, .shader = "normal"};
    const Quat quarterTurn = glm::angleAxis(pi / 2, Vec3{0, 0, 1});
};
ORRERY_ON_EVERY_VARIANT(Varyings);

TEST_P(Varyings, ATangentFrameTurnsAndIsMirroredWithItsInstance) {
    assets.models.add("quad", Model::of(quad, material));
    for (const auto& [place, bitangent] : {std::pair{Transform{}, up},
                                           {{.rotation = quarterTurn, .scale = {3, 1, 1}}, -right},
                                           {{.scale = {-1, 1, 1}}, up},
                                           {{.scale = {1, -1, 1}}, -up}}) {
        begin();
        frame.draw("quad", place);
        EXPECT_TRUE(hasBitangent(bitangent));
    }
}

TEST_P(Varyings, ATangentIsMorphedAndThenSkinned) {
    quad.influences.resize(4);
    quad.morphs = {std::vector<Shift>(4), std::vector<Shift>(4), std::vector<Shift>(4, {.tangent = up - right})};
    Model model = Model::of(quad, material);
    model.parts[0].weights = {0, 0, 1};
    model.parts[0].skin = 0;
    model.skins = {{{model.addPart({.transform = {.rotation = quarterTurn}}, {})}}};
    assets.models.add("quad", model);
    begin();
    frame.draw("quad", {});
    EXPECT_TRUE(hasBitangent(-up));
}

TEST_P(Varyings, SecondUvsFollowAReshapeAndFallBackToTheFirst) {
    for (Vertex& vertex : quad.vertices) vertex.uv = {0.25f, 0.75f};
    quad.secondUvs.assign(4, {0.75f, 0.25f});
    assets.images.add("corners",
                      painted(2, [](int x, int y) { return Color{static_cast<float>(x), static_cast<float>(y), 0}; }));
    Material mapped{.shading = Shading::unlit, .texture = "corners"};
    mapped.placements[MaterialMap::color].secondUvs = true;
    assets.models.add("quad", Model::of(quad, mapped));
    const auto middle = [&] {
        begin();
        frame.draw("quad", {});
        return at(shoot(), 0.1f, 0.1f);
    };
    EXPECT_TRUE(shows(middle(), red));
    assets.reshape("quad").secondUvs.assign(4, Vec2{0.75f});
    EXPECT_TRUE(shows(middle(), {1, 1, 0}));
    assets.reshape("quad").vertices.resize(5);
    EXPECT_TRUE(shows(middle(), green));
}

} // namespace
} // namespace orrery::test
