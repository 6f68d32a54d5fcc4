#include "rooms.hpp"

#include <orrery/import/convert.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

class LightingFiles : public testing::Test {
protected:
    LightingFiles() { scratch.write("yard.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n"); }

    Result<Converted> convert(std::string_view text, const std::string& name = "yard.lighting") {
        scratch.write(name, concat("spacing = 2\nsamples = 64\n", text));
        return convertAsset(scratch.folder(), name);
    }

    IrradianceGrid bake(std::string_view text) {
        Assets assets;
        must(assets.load(must(convert(text)).embedded()));
        return assets.irradianceGrids.entries().at(0).asset;
    }

    Scratch scratch;
};

TEST_F(LightingFiles, BakeTheModelBesideThemAndAreBakedAgainWhenItChanges) {
    const Converted converted = must(convert(""));
    EXPECT_EQ(converted.files.back().name, "yard.irradiance");
    EXPECT_EQ(converted.sources, (std::vector<std::string>{"yard.lighting", "yard.obj"}));
    EXPECT_EQ(must(convert("model = YARD.obj", "night.lighting")).files.back().name, "night.irradiance");
    EXPECT_EQ(bake("").sun.color, BakedSun{}.color);
}

#ifndef _WIN32
TEST_F(LightingFiles, AreTakenFromTheCacheUntilTheirModelChanges) {
    const Scratch cache;
    setenv("ORRERY_BAKE_CACHE", cache.folder().c_str(), 1); // NOLINT(concurrency-mt-unsafe): there is one thread
    IrradianceGrid marked = bake("");
    marked.sky.brightness = 7;
    const std::string path = std::filesystem::directory_iterator {
        cache.folder()
    } -> path().string();
    const std::string key = readText(path).substr(0, 8);
    must(writeFile(path, asBytes(concat(key, asText(encodeIrradianceGrid(marked))))));
    EXPECT_EQ(bake("").sky.brightness, 7);

    scratch.write("yard.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nf 1 2 3\n");
    EXPECT_EQ(bake("").sky.brightness, 1);
    must(writeFile(path, asBytes(readText(path).substr(0, 100))));
    EXPECT_EQ(bake("").sky.brightness, 1);
    unsetenv("ORRERY_BAKE_CACHE"); // NOLINT(concurrency-mt-unsafe): there is one thread
}
#endif

TEST_F(LightingFiles, NameTheirLights) {
    const IrradianceGrid grid = bake("min = 0 0 0\nmax = 4, 2, 6\n"
                                     "[sun]\nbrightness = 2\ndirection = 1,-2,0\ncolor = 1 0,5 0\n"
                                     "[Sky]\nabove = #ff0000\n"
                                     "[lamp by the door]\nposition = 1 2 3\ncolor = 00ff00\nrange = 5\n"
                                     "[spot]\nouter degrees = 40\n");
    EXPECT_EQ(grid.counts, glm::ivec3(4, 3, 5));
    EXPECT_EQ(grid.sun.direction, Vec3(1, -2, 0));
    EXPECT_EQ(grid.sun.color, (Color{2, 1, 0}));
    EXPECT_EQ(grid.sky.above, rgb(0xff0000));
    ASSERT_EQ(grid.lamps.size(), 2);
    EXPECT_EQ(grid.lamps[0].position, Vec3(1, 2, 3));
    EXPECT_EQ(grid.lamps[0].color, rgb(0x00ff00));
    EXPECT_EQ(grid.lamps[0].outerDegrees, 180);
    EXPECT_EQ(grid.lamps[1].outerDegrees, 40);
}

TEST_F(LightingFiles, TakeASkyFromItsImage) {
    scratch.write("skies/green.png", asText(encodePng(Image{{8, 4}, {0, 255, 0}})));
    const IrradianceGrid grid = bake("[sky]\nimage = skies/green.png\nbrightness = 3");
    EXPECT_EQ(grid.sky.name, Id{"skies/green"});
    EXPECT_NEAR(bakedAt(grid, up, up).g, 3, 0.05f);
    EXPECT_NEAR(bakedAt(grid, up, up).r, 0, 0.01f);
}

TEST_F(LightingFiles, HaveErrorsThatNameTheLineAndTheCause) {
    EXPECT_TRUE(
        failsWith(convert("bounce = 3"), "yard.lighting:3: there is no key \"bounce\" here; did you mean bounces?"));
    EXPECT_TRUE(failsWith(convert("[moon]"), ":3: there is no section [moon]"));
    EXPECT_TRUE(
        failsWith(convert("[sun]\ndirection = 0 0 0"), ":4: direction must be three numbers that are not all 0"));
    EXPECT_TRUE(failsWith(convert("[lamp]\nposition = 1 2"), ":4: position must be three numbers"));
    EXPECT_TRUE(failsWith(convert("[lamp]\ncolor = red"), ":4: color must be six hexadecimal digits"));
    EXPECT_TRUE(failsWith(convert("min = 0 0 0"), ":3: give both min and max"));
    EXPECT_TRUE(failsWith(convert("spacing = 0.001"), "yard.lighting: a spacing of 0.001 needs"));
    EXPECT_TRUE(failsWith(convert("model = hall.glb"), "yard.lighting: hall.glb is missing"));
    EXPECT_TRUE(failsWith(convert("model = yard.lighting"), "yard.lighting is not a model"));
    EXPECT_TRUE(failsWith(convert("[sky]\nimage = yard.obj"), "is not a sky"));
    EXPECT_TRUE(failsWith(convert("", "hall.lighting"), "there is no model named hall beside it"));
}

TEST_F(LightingFiles, AGridIsReadBackWholeAndAnyDamageIsRefused) {
    const IrradianceGrid grid = bake("[spot]\nposition = 0 1 0");
    const Bytes bytes = encodeIrradianceGrid(grid);
    const IrradianceGrid read = must(decodeIrradianceGrid(bytes, "a"));
    EXPECT_EQ(read.probes, grid.probes);
    EXPECT_EQ(encodeIrradianceGrid(read), bytes);

    for (std::size_t i = 0; i < bytes.size(); i += i < 200 ? 1 : 97) {
        Bytes damaged = bytes;
        damaged[i] ^= 0x80;
        ASSERT_TRUE(failsWith(decodeIrradianceGrid(damaged, "a.irradiance"), "a.irradiance: "));
        // With a checksum that is right, a file that is cut short still fails.
        damaged.assign(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(std::min(i, bytes.size() - 9)));
        ByteWriter{damaged}.fixed(Id::of(asText(damaged)).hash());
        ASSERT_FALSE(decodeIrradianceGrid(damaged, "a"));
    }
    Bytes newer = bytes;
    newer[8] = 2;
    EXPECT_TRUE(failsWith(decodeIrradianceGrid(newer, "a"), "it is of version 2"));
    EXPECT_TRUE(
        failsWith(decodeIrradianceGrid(encodeIrradianceGrid({.counts = {128, 128, 128}}), "a"), "65536 in all"));
    IrradianceGrid flat = grid;
    flat.spacing.y = 0;
    EXPECT_TRUE(failsWith(decodeIrradianceGrid(encodeIrradianceGrid(flat), "a"), "spacing is not above 0"));
}

TEST_F(LightingFiles, ABakedFileInTheReleasedLayoutIsRead) {
    Bytes bytes;
    ByteWriter writer{bytes};
    writer.raw(asBytes("ORRYIRRA"));
    writer.fixed(std::uint32_t{1});
    for (const int count : {2, 2, 2, 0}) writer.fixed(static_cast<std::uint16_t>(count));
    writer.fixed(Id{"day"}.hash());
    for (int i = 1; i <= 19; ++i) writer.fixed(std::bit_cast<std::uint32_t>(static_cast<float>(i)));
    writer.raw(Bytes{0x42, 1, 0, 0xff}); // a valid probe that has the face -x
    for (int i = 0; i < 38; ++i) {
        writer.fixed(std::uint32_t{16} << 27 | 256);
        writer.fixed(std::uint8_t{255});
    }
    writer.raw(Bytes(49, 7));
    writer.raw(Bytes(7, 0));
    writer.fixed(Id::of(asText(bytes)).hash());

    const IrradianceGrid grid = must(decodeIrradianceGrid(bytes, "a"));
    EXPECT_EQ(grid.positionOf(0), Vec3(1 + 4.f / 256, 2, 3 - 6.f / 256));
    EXPECT_EQ(grid.sky.name, Id{"day"});
    EXPECT_EQ(grid.sky.brightness, 19);
    EXPECT_EQ(grid.probes[0].lightAt(48), (Color{1, 0, 0}));
    EXPECT_EQ(grid.probes[0].depth[1][0], 7);
    EXPECT_EQ(grid.probes[0].depth[0][0], 255);
    EXPECT_FALSE(grid.probes[1].valid);
}

} // namespace
} // namespace orrery::test
