#include "meshes.hpp"

#include <render/studio.hpp>
#include <render/visibility/collector.hpp>
#include <support/allocations.hpp>

namespace orrery::test {
namespace {

const Model& ballWithLods() {
    static const Model model = withLods(Model::of(ballOf(48), {.shading = Shading::unlit}));
    return model;
}

/// A red square, whose level of detail is a green one in the same place, with an error of 0.1.
Model twoColoredModel(Blend blend = Blend::opaque) {
    Mesh mesh = MeshBuilder{}.color(red).quad({8, 8}).color(green).quad({8, 8}).mesh();
    mesh.lods = {{0.1f, {mesh.indices.begin() + 6, mesh.indices.end()}}};
    mesh.indices.resize(6);
    return Model::of(mesh, {.shading = Shading::unlit, .blend = blend});
}

/// Of the coarsest level with at most this error, which must have under a quarter of the mesh's.
std::size_t trianglesWithin(const std::vector<Mesh::Lod>& levels, float error) {
    std::size_t triangles = SIZE_MAX;
    for (const Mesh::Lod& level : levels) triangles = level.error <= error ? level.indices.size() / 3 : triangles;
    EXPECT_LT(triangles, ballWithLods().triangles() / 4);
    return triangles;
}

struct LodDrawing : Studio {
    LodDrawing() { assets.models.add("ball", ballWithLods()); }

    std::size_t trianglesOfBall(float radius, const Look& look = {}) {
        begin();
        frame.draw("ball", {.scale = Vec3{radius}}, look);
        EXPECT_TRUE(covers(shoot(), Rect::around(Vec2{size} / 2.f, Vec2{20 * radius}).within({{0, 0}, size}), 1));
        return renderer->stats().triangles;
    }

    /// How many sixteenths of the middle of the two-coloured model are red, and how many green, when its level of
    /// detail has an error of so many pixels.
    Vec2 sixteenths(float errorPixels, Color tint = white) {
        begin();
        frame.draw("two", {.scale = Vec3{errorPixels}}, {.tint = tint});
        const Image picture = shoot();
        Vec2 counts{0};
        for (int i = 0; i < 16; ++i) {
            const Pixel pixel = picture.at(size.x / 2 + 5 + i % 4, size.y / 2 + i / 4);
            counts += Vec2{static_cast<bool>(shows(pixel, red * tint.a, 2)),
                           static_cast<bool>(shows(pixel, green * tint.a, 2))};
        }
        return counts;
    }

    const std::size_t all = ballWithLods().triangles();
};
ORRERY_ON_EVERY_VARIANT(LodDrawing);

TEST_P(LodDrawing, ASmallModelIsDrawnWithFewerTrianglesAndKeepsItsOutline) {
    const std::size_t few = trianglesWithin(ballWithLods().surfaces[0].mesh.lods, 0.1f); // its radius is 5 pixels
    EXPECT_EQ(trianglesOfBall(30), all);
    EXPECT_EQ(trianglesOfBall(0.5f), few);
    loseContext();
    EXPECT_EQ(trianglesOfBall(0.5f), few);
    tools.wireframe = true;
    EXPECT_EQ(trianglesOfBall(0.5f), few);
    makeRenderer({.samples = 1, .lodPixels = 0});
    EXPECT_EQ(trianglesOfBall(0.5f), all);
}

TEST_P(LodDrawing, ALevelTakesOverAtHalfAPixelWithNoFade) {
    assets.models.add("two", twoColoredModel());
    EXPECT_EQ(sixteenths(0.51f), Vec2(16, 0));
    EXPECT_EQ(sixteenths(0.49f), Vec2(0, 16));
}

TEST_P(LodDrawing, WhereMoreIsAllowedTwoLevelsShareOutThePixelsAStepAtATime) {
    makeRenderer({.samples = 1, .lodPixels = 2});
    assets.models.add("two", twoColoredModel());
    for (int step = 0; step < 16; ++step) {
        const float allowedShare = 0.85f + 0.15f * (static_cast<float>(step) + 0.5f) / 16;
        EXPECT_EQ(sixteenths(2 / allowedShare), Vec2(16 - step, step));
    }
    EXPECT_EQ(sixteenths(1.99f), Vec2(0, 16));
    EXPECT_EQ(sixteenths(2 / 0.93f, {1, 1, 1, 0.5f}), Vec2(8, 8));
    assets.models.add("two", twoColoredModel(Blend::mask));
    EXPECT_EQ(sixteenths(2 / 0.93f), Vec2(8, 8));
}

TEST_P(LodDrawing, AMeshThatHasChangedOrThatAShaderMovesIsDrawnWhole) {
    assets.shaders.add("waves", {"vec3 displace(vec3 position, vec3 normal, vec2 uv) { return position; }"});
    assets.materials.add("water", {.shading = Shading::unlit, .shader = "waves"});
    EXPECT_EQ(trianglesOfBall(0.5f, {.material = "water"}), all);

    EXPECT_LT(trianglesOfBall(0.5f), all);
    assets.reshape("ball").lods = {};
    EXPECT_EQ(trianglesOfBall(0.5f), all);

    Model edited = ballWithLods();
    edited.surfaces[0].mesh.vertices[100].color = red;
    assets.models.add("ball", edited);
    EXPECT_EQ(trianglesOfBall(0.5f), all);
}

TEST_P(LodDrawing, ACoarseRendererGeneratesLevelsAndLeavesOutSpecks) {
    assets.models.add("ball", Model::of(ballOf(48), {.shading = Shading::unlit}));
    EXPECT_EQ(trianglesOfBall(0.5f), all);
    makeRenderer({.samples = 1, .grainPixels = 2, .lodGenerator = generateLods});
    EXPECT_EQ(trianglesOfBall(0.5f),
              trianglesWithin(generateLods(ballOf(48), LodPolicy::quickly), 0.4f / LodPolicy::grainPerError));
    begin();
    frame.draw("ball", {.scale = Vec3{0.02f}});
    shoot();
    EXPECT_EQ(renderer->stats().triangles, 0);
}

TEST_P(LodDrawing, ASkinnedMeshGoesByTheScaleOfItsJoints) {
    Model model = twoColoredModel();
    Mesh& mesh = model.surfaces[0].mesh;
    mesh.influences.resize(mesh.vertices.size());
    model.parts[0].skin = 0;
    model.skins = {{{model.addPart({.transform = {.scale = Vec3{2}}}, {})}}};
    assets.models.add("two", model);
    EXPECT_EQ(sixteenths(0.26f), Vec2(16, 0));
    EXPECT_EQ(sixteenths(0.24f), Vec2(0, 16));
}

TEST_P(LodDrawing, ACrowdTakesOneDrawCallForEachLevelInSight) {
    const auto drawCalls = [&](int balls) {
        begin();
        frame.camera({.position = {0, 0, 3}, .target = {0, 0, 0}});
        for (int i = 0; i < balls; ++i) frame.draw("ball", {.position = {0, 0, -0.4f * static_cast<float>(i)}});
        shoot();
        return renderer->stats().drawCalls;
    };
    const int ofOne = drawCalls(1);
    const int added = drawCalls(200) - ofOne;
    EXPECT_GE(added, 3);
    EXPECT_LE(added, std::ssize(ballWithLods().surfaces[0].mesh.lods));
    EXPECT_LT(renderer->stats().triangles, 200 * all / 4);
}

TEST(LodChoice, AShadowMapHasNoFadeAndASteadyFrameAllocatesNothing) {
    Assets assets;
    assets.models.add("two", twoColoredModel());
    Catalog catalog{assets, LodPolicy::of({.lodPixels = 2})};
    must(catalog.refresh());
    detail::DrawList list;
    list.models.push_back({Renderable{"two"}, {}, {{}, white, {}, 1, 0, true, true}});
    Collector collector{catalog, nullptr};
    const auto instances = [&](Viewpoint::Kind kind) {
        collector.beginFrame(list);
        return collector.collect({.frustum = {}, .kind = kind, .lodError = 0.095f}).size();
    };
    EXPECT_EQ(instances(Viewpoint::Kind::shadowMap), 1);
    EXPECT_EQ(instances(Viewpoint::Kind::mainCamera), 2);
    const AllocationCounter allocations;
    instances(Viewpoint::Kind::mainCamera);
    EXPECT_EQ(allocations.count(), 0);
}

} // namespace
} // namespace orrery::test
