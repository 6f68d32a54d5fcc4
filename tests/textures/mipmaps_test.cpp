#include "driver.hpp"

namespace orrery::test {
namespace {

using blocks::MapContent;

Image pairOf(Pixel left, Pixel right) {
    Image image{{2, 1}, left};
    image.at(1, 0) = right;
    return image;
}

TEST(Mipmaps, ColoursAreAveragedAsLightAndDataAsNumbers) {
    const Image image = pairOf({0, 0, 0, 0}, {254, 255, 255, 254});
    EXPECT_EQ(blocks::nextMipmap(image, MapContent::light, nullptr).at(0, 0).g, Pixel::of(white * 0.5f).g);
    EXPECT_EQ(blocks::nextMipmap(image, MapContent::light, nullptr).at(0, 0).a, 127);
    EXPECT_EQ(blocks::nextMipmap(image, MapContent::numbers, nullptr).at(0, 0).r, 127);
}

TEST(Mipmaps, AFlatColourIsTheSameAtEveryLevel) {
    for (int value = 0; value < 256; ++value) {
        const auto byte = static_cast<std::uint8_t>(value);
        const Pixel pixel{byte, byte, byte, byte};
        for (const int side : {2, 3})
            ASSERT_EQ(blocks::nextMipmap(Image{Int2{side}, pixel}, MapContent::light, nullptr).at(0, 0), pixel);
    }
}

TEST(Mipmaps, NormalsAreNormalisedAgain) {
    // Halfway between +x and +z, each has the length of the square root of a half.
    const Pixel between =
        blocks::nextMipmap(pairOf({255, 128, 128}, {128, 128, 255}), MapContent::normals, nullptr).at(0, 0);
    EXPECT_NEAR(between.r, 127.5 * (1 + std::sqrt(0.5)), 0.6);
    EXPECT_EQ(between.b, between.r);
    EXPECT_EQ(blocks::nextMipmap(pairOf({255, 127, 127}, {0, 128, 128}), MapContent::normals, nullptr).at(0, 0).b, 255);
}

TEST(Mipmaps, AnOddSideDropsNoTexel) {
    Image image{{5, 1}, {0, 0, 0}};
    image.at(2, 0).g = 250;
    image.at(4, 0).r = 250;
    const Image half = blocks::nextMipmap(image, MapContent::numbers, nullptr);
    EXPECT_EQ(half.at(0, 0), (Pixel{0, 50, 0}));
    EXPECT_EQ(half.at(1, 0), (Pixel{100, 50, 0}));
}

TEST(Mipmaps, AMaskKeepsItsCoverageAndItsColour) {
    // Thin leaves, which cover about a fifth.
    Image leaves = stone({128, 128});
    const Image shape = stoneNormals({128, 128});
    for (std::size_t i = 0; i < leaves.pixels().size(); ++i)
        leaves.pixels()[i] = {40, 160, 60, static_cast<std::uint8_t>(shape.pixels()[i].r > 139 ? 255 : 0)};
    const float coverage = blocks::alphaCoverage(leaves, 0.5f);
    ASSERT_NEAR(coverage, 0.2, 0.1);

    const Driver driver;
    blocks::TextureJob job{.image = &leaves, .coverage = &leaves, .always = true};
    EXPECT_LT(blocks::alphaCoverage(driver.decode(blocks::plainTexture(job), 3), 0.5f), coverage / 4);

    job.maskCutoff = 0.5f;
    job.formats = blocks::formatsOf(deviceOf(TextureFamily::bptc));
    const Image compressed = driver.decode(must(blocks::compressTexture(job).texture), 3);
    const Image plain = driver.decode(blocks::plainTexture(job), 3);
    EXPECT_NEAR(blocks::alphaCoverage(compressed, 0.5f), coverage, 0.04);
    EXPECT_NEAR(blocks::alphaCoverage(plain, 0.5f), coverage, 0.01);
    for (const Pixel pixel : plain.pixels()) {
        if (pixel.a < 128) continue;
        ASSERT_NEAR(pixel.color().g / pixel.color().a, (Pixel{40, 160, 60}.color().g), 0.01);
    }
}

} // namespace
} // namespace orrery::test
