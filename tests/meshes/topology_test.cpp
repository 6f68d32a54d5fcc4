#include "meshes.hpp"

#include <render/studio.hpp>

#include <numeric>

namespace orrery::test {
namespace {

using Topology = Mesh::Topology;
using Numbers = std::vector<std::uint32_t>;

/// Its corners are in the middle of pixels of the studio's picture.
Mesh squareOf(Topology topology, Numbers indices) {
    Mesh mesh{.indices = std::move(indices), .topology = topology};
    for (const Vec2 corner : {Vec2{-2, -2}, Vec2{2, -2}, Vec2{2, 2}, Vec2{-2, 2}})
        mesh.vertices.push_back({{corner + 0.05f, 0}, -forward});
    return mesh;
}

Model wiresAndBox() {
    Model model = Model::of(squareOf(Topology::lines, {0, 1, 1, 2, 2, 3}));
    model.addPart({}, {{squareOf(Topology::points, {0, 1, 2, 3})}, {MeshBuilder{}.box({1, 1, 1}).mesh()}});
    return model;
}

TEST(PointsAndLines, EachOfGltfsModesBecomesAList) {
    EditedGlb file{Model::of(squareOf(Topology::points, {0, 1, 2, 3, 1}))};
    const auto read = [&](int mode) {
        file.primitive()["mode"] = mode;
        const Mesh mesh = must(readGlb(file.bytes())).surfaces.at(0).mesh;
        return std::pair{mesh.topology, mesh.indices};
    };
    EXPECT_EQ(read(0), std::pair(Topology::points, Numbers{0, 1, 2, 3, 1}));
    EXPECT_EQ(read(1), std::pair(Topology::lines, Numbers{0, 1, 2, 3}));
    EXPECT_EQ(read(2), std::pair(Topology::lines, Numbers{0, 1, 1, 2, 2, 3, 3, 1, 1, 0}));
    EXPECT_EQ(read(3), std::pair(Topology::lines, Numbers{0, 1, 1, 2, 2, 3, 3, 1}));
    file.primitive().erase("indices");
    EXPECT_EQ(read(2), std::pair(Topology::lines, Numbers{0, 1, 1, 2, 2, 3, 3, 0}));
}

TEST(PointsAndLines, AreUnlitWithNoNormalsAndHaveNoNormalMapWithNoTangents) {
    Model model = Model::of(squareOf(Topology::lines, {0, 1}), {.shading = Shading::physical});
    model.images.emplace_back(Int2{1, 1});
    model.surfaces[0].normalImage = 0;
    EditedGlb file{model};
    const Model::Surface lit = must(readGlb(file.bytes())).surfaces.at(0);
    EXPECT_EQ(lit.material.shading, Shading::physical);
    EXPECT_FALSE(lit.normalImage);
    file.primitive()["attributes"].erase("NORMAL");
    EXPECT_EQ(must(readGlb(file.bytes())).surfaces.at(0).material.shading, Shading::unlit);
}

TEST_F(PackedMeshes, KeepPointsAndLinesWhichRulesDoNotSeeUnlessTheyAsk) {
    const Model whole = packed(encodeGlb(wiresAndBox()));
    ASSERT_EQ(whole.surfaces.size(), 3);
    EXPECT_EQ(whole.surfaces[0].mesh.indices.size(), 6);
    EXPECT_EQ(whole.surfaces[1].mesh.topology, Topology::points);
    EXPECT_EQ(whole.surfaces[1].mesh.vertices.size(), 4);
    EXPECT_TRUE(near(whole.bounds().max, {2.05f, 2.05f, 0.5f}));
    EXPECT_EQ(warnings, "");

    const Model forRules = must(readGlb(converted.files.back().bytes, {}));
    EXPECT_EQ(forRules.surfaces.size(), 1);
    EXPECT_EQ(forRules.parts.size(), 2);
    EXPECT_TRUE(near(forRules.bounds().max, Vec3{0.5f}));
}

TEST(PointsAndLines, AreIgnoredByWhatWantsTriangles) {
    const Model model = wiresAndBox();
    EXPECT_EQ(model.triangles(), 12);
    EXPECT_EQ(model.merged().indices.size(), 36);
    EXPECT_TRUE(near(model.merged().bounds().max, Vec3{0.5f}));

    Mesh lines = model.surfaces[0].mesh;
    lines.flatten();
    EXPECT_EQ(lines.vertices.size(), 4);
    EXPECT_TRUE(MeshBuilder{}.add(lines).mesh().indices.empty());
    EXPECT_TRUE(generateLods(lines, {.minTriangles = 0}).empty());
}

struct Topologies : Studio {
    std::ptrdiff_t litPixelsOf(const Mesh& mesh) {
        assets.models.add("drawn", Model::of(mesh, {.shading = Shading::unlit, .color = green}));
        begin();
        frame.draw("drawn", {});
        picture = shoot();
        return std::ranges::count_if(picture.pixels(), [](Pixel pixel) { return pixel.g > 0; });
    }

    Image picture;
};
ORRERY_ON_EVERY_VARIANT(Topologies);

TEST_P(Topologies, APointIsOnePixelAndALineIsOnePixelWide) {
    EXPECT_EQ(litPixelsOf(squareOf(Topology::points, {0, 1, 2, 3})), 4);
    EXPECT_TRUE(shows(at(picture, 2.05f, 2.05f), green));
    // OpenGL lets a segment have one fragment more or less than its rule gives.
    EXPECT_LE(std::abs(litPixelsOf(squareOf(Topology::lines, {0, 1, 1, 2, 2, 3, 3, 0})) - 160), 4);
    EXPECT_EQ(renderer->stats().triangles, 0);

    tools.wireframe = true;
    makeRenderer({.samples = 1, .grainPixels = 2});
    EXPECT_EQ(litPixelsOf({{{Vec3{0.05f}}}, {0}, {}, {}, {}, {}, {}, Topology::points}), 1);
}

TEST_P(Topologies, LinesWithNormalsAreLitAndCastNoShadow) {
    assets.models.add("wire", Model::of(squareOf(Topology::lines, {0, 1}), {.color = red, .specular = 0}));
    const auto shot = [&](bool withWire) {
        begin();
        frame.light(Sun{.direction = {0, 1, -1}, .color = white, .shadowDistance = 30});
        frame.draw("quad", wall);
        if (withWire) frame.draw("wire", {.position = {0, 0, 1}});
        return shoot();
    };
    const Image with = shot(true);
    const Image without = shot(false);
    EXPECT_TRUE(shows(at(with, 0, -1.95f), red * std::sqrt(0.5f), 2));
    EXPECT_EQ(std::inner_product(with.pixels().begin(), with.pixels().end(), without.pixels().begin(), 0, std::plus{},
                                 std::not_equal_to{}),
              40);
}

} // namespace
} // namespace orrery::test
