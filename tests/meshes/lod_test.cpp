#include "meshes.hpp"

#include <orrery/core/random.hpp>

#include <numbers>

namespace orrery::test {
namespace {

/// Calls `visit(corners, weights)` for points all over a level's triangles.
template <class Visit> void eachPointOf(const Mesh::Lod& level, Visit visit) {
    for (std::size_t first = 0; first < level.indices.size(); first += 3) {
        for (const Vec3 weights : {Vec3{1.f / 3}, Vec3{0.5f, 0.5f, 0}, Vec3{0, 0.5f, 0.5f}, Vec3{0.5f, 0, 0.5f}}) {
            visit([&](auto attribute) {
                const std::uint32_t* corners = &level.indices[first];
                return attribute(corners[0]) * weights.x + attribute(corners[1]) * weights.y +
                       attribute(corners[2]) * weights.z;
            });
        }
    }
}

/// The levels whose errors are under a limit, of which there must be one.
std::vector<Mesh::Lod> levelsUnder(const Mesh& mesh, float error) {
    std::vector<Mesh::Lod> levels = generateLods(mesh);
    std::erase_if(levels, [&](const Mesh::Lod& level) { return level.error > error; });
    EXPECT_FALSE(levels.empty());
    return levels;
}

auto positionIn(const Mesh& mesh) {
    return [&mesh](std::uint32_t vertex) { return mesh.vertices[vertex].position; };
}

TEST(Lods, EachHasFewerTrianglesAndStaysWithinItsErrorOfTheShape) {
    for (const bool flat : {false, true}) {
        Mesh ball = ballOf(48);
        if (flat) ball.flatten();
        const std::vector<Mesh::Lod> levels = generateLods(ball);
        ASSERT_GE(levels.size(), 4);
        std::size_t indices = ball.indices.size();
        float error = 0;
        const float ownError = 1 - std::cos(pi / 48 * std::numbers::sqrt2_v<float>);
        for (const Mesh::Lod& level : levels) {
            EXPECT_LE(10 * level.indices.size(), 7 * std::exchange(indices, level.indices.size()));
            EXPECT_GT(level.error, std::exchange(error, level.error));
            float deepest = 0;
            eachPointOf(level, [&](auto mix) { deepest = std::max(deepest, 1 - glm::length(mix(positionIn(ball)))); });
            EXPECT_LE(deepest, level.error + ownError);
            EXPECT_GE(deepest, level.error / 4) << "the error is needlessly large";
        }
        EXPECT_LT(indices, 3 * 100);
    }
}

TEST(Lods, AFlatSheetBecomesTwoTrianglesAtNextToNoError) {
    EXPECT_EQ(levelsUnder(flatSheet(16), 1e-3f).back().indices.size(), 6);
}

TEST(Lods, AFlatSheetKeepsWhatIsPaintedOnItOrBentInItsNormalsOrUvs) {
    const auto ridge = [](Vec3 position) { return std::max(0.f, 1 - 4 * std::abs(position.x)); };
    const auto check = [&](auto paint, auto read) {
        Mesh sheet = flatSheet(16);
        for (Vertex& vertex : sheet.vertices) paint(vertex, ridge(vertex.position));
        for (const Mesh::Lod& level : levelsUnder(sheet, 2e-3f)) {
            eachPointOf(level, [&](auto mix) {
                ASSERT_NEAR(mix([&](std::uint32_t i) { return read(sheet.vertices[i]); }),
                            ridge(mix(positionIn(sheet))), 0.15f);
            });
        }
    };
    check([](Vertex& v, float x) { v.color.r = x; }, [](const Vertex& v) { return v.color.r; });
    check([](Vertex& v, float x) { v.normal.x = x; }, [](const Vertex& v) { return v.normal.x; });
    check([](Vertex& v, float x) { v.uv.x = x; }, [](const Vertex& v) { return v.uv.x; });
}

TEST(Lods, AStraightLimbKeepsItsElbow) {
    Mesh limb = flatSheet(16);
    const auto upperShare = [](Vec3 position) { return std::clamp(position.y * 4 + 0.5f, 0.f, 1.f); };
    for (const Vertex& vertex : limb.vertices)
        limb.influences.push_back({{0, 1, 0, 0}, {1 - upperShare(vertex.position), upperShare(vertex.position), 0, 0}});
    const auto bent = [&](Vec3 position) {
        return glm::mix(position, glm::angleAxis(1.f, right) * position, upperShare(position));
    };
    constexpr float ownError = 0.016f; // of a straight edge across one cell of the bend
    for (const Mesh::Lod& level : levelsUnder(limb, 0.3f)) {
        eachPointOf(level, [&](auto mix) {
            const Vec3 drawn = mix([&](std::uint32_t i) { return bent(limb.vertices[i].position); });
            ASSERT_LE(glm::distance(drawn, bent(mix(positionIn(limb)))), level.error + ownError);
        });
    }
}

TEST(Lods, AFlatSheetKeepsWhatAMorphTargetRaises) {
    Mesh sheet = flatSheet(16);
    const auto height = [](Vec3 position) { return std::max(0.f, 0.5f - std::abs(position.x)); };
    sheet.morphs.emplace_back();
    for (const Vertex& vertex : sheet.vertices) sheet.morphs[0].push_back({{0, 0, height(vertex.position)}});
    for (const Mesh::Lod& level : levelsUnder(sheet, 0.01f)) {
        eachPointOf(level, [&](auto mix) {
            ASSERT_NEAR(mix([&](std::uint32_t i) { return sheet.morphs[0][i].position.z; }),
                        height(mix(positionIn(sheet))), 0.04f);
        });
    }
}

TEST(Lods, AFewBoltsMayGoButACloudOfLeavesDoesNot) {
    Random random{1};
    MeshBuilder leaves;
    for (int i = 0; i < 150; ++i) leaves.at({random.unit(), random.unit(), random.unit()}).quad({0.01f, 0.01f});
    EXPECT_TRUE(generateLods(leaves.mesh()).empty());

    const std::size_t firstOfBall = leaves.mesh().vertices.size();
    const Mesh::Lod coarsest = levelsUnder(leaves.at(Vec3{0}).add(ballOf(16)).mesh(), 0.1f).back();
    EXPECT_GE(std::ranges::min(coarsest.indices), firstOfBall);
}

TEST(Lods, ASmallMeshAndAFaultyOneHaveNone) {
    EXPECT_TRUE(generateLods(ballOf(8)).empty());
    EXPECT_FALSE(generateLods(ballOf(16), {.minTriangles = 0}).empty());
    const auto withFault = [](auto fault) {
        Mesh mesh = ballOf(24);
        fault(mesh);
        return generateLods(mesh).size();
    };
    EXPECT_EQ(withFault([](Mesh& mesh) { std::ranges::fill(mesh.vertices, Vertex{}); }), 0);
    EXPECT_EQ(withFault([](Mesh& mesh) { mesh.vertices[5].position.x = std::nanf(""); }), 0);
    EXPECT_EQ(withFault([](Mesh& mesh) { mesh.indices[5] = 1 << 30; }), 0);
    EXPECT_EQ(withFault([](Mesh& mesh) { mesh.influences.resize(1); }), 0);
    EXPECT_EQ(withFault([](Mesh& mesh) { std::ranges::fill(mesh.indices, 0); }), 0);
}

TEST_F(PackedMeshes, HaveLevelsOfDetailWhichAFileHoldsExactly) {
    const Model model = packed(encodeGlb(Model::of(ballOf(24))));
    const std::span levels = detail::usableLods(model.surfaces.at(0).mesh);
    ASSERT_GE(levels.size(), 3);
    const std::vector<Mesh::Lod> again = must(readGlb(encodeGlb(model))).surfaces.at(0).mesh.lods;
    ASSERT_EQ(again.size(), levels.size());
    EXPECT_EQ(again.back().error, levels.back().error);
    EXPECT_EQ(again.back().indices, levels.back().indices);
}

TEST(Lods, ThatAreDamagedOrOfAnotherMeshAreNotRead) {
    const EditedGlb sound{withLods(Model::of(ballOf(24)))};
    const auto levelsAfter = [&](auto change) {
        EditedGlb file = sound;
        change(file, file.view(file.primitive()["extras"]["orreryLods"]));
        return must(readGlb(file.bytes())).surfaces.at(0).mesh.lods.size();
    };
    EXPECT_GT(levelsAfter([](EditedGlb&, nlohmann::json&) {}), 0);
    EXPECT_EQ(levelsAfter([](EditedGlb&, nlohmann::json& view) { view["byteLength"] = 50; }), 0);
    EXPECT_EQ(levelsAfter([](EditedGlb& file, nlohmann::json&) { file.primitive()["extras"]["orreryLods"] = 0; }), 0);
    EXPECT_EQ(levelsAfter([](EditedGlb& file, nlohmann::json&) { file.primitive()["extras"]["orreryLods"] = "a"; }), 0);
    EXPECT_EQ(levelsAfter([](EditedGlb& file, nlohmann::json&) { file.binary[0] ^= 1; }), 0);
    EXPECT_EQ(levelsAfter([](EditedGlb& file, nlohmann::json& view) {
                  file.binary[view["byteOffset"].get<std::size_t>() + 14] = 1;
              }),
              0);
}

} // namespace
} // namespace orrery::test
