// Each encoder's blocks, as Mesa decodes them.
#include "driver.hpp"

#include <orrery/core/hash.hpp>
#include <orrery/core/workers.hpp>

#include <bit>

namespace orrery::test {
namespace {

using blocks::MapContent;
using blocks::TextureJob;
using blocks::TextureOutcome;

class TextureFormats : public testing::TestWithParam<TextureFamily> {
protected:
    static TextureJob jobFor(const Image& image, MapContent content = MapContent::light) {
        blocks::DeviceFormats formats = blocks::formatsOf(deviceOf(GetParam()));
        formats.small = nullptr;
        return {.image = &image, .content = content, .always = true, .formats = formats};
    }

    /// The decision to compress rests on the error that the encoder reports, so that must be the driver's. They round
    /// differently, which is worth a little.
    double checkedPsnr(const Image& image, MapContent content = MapContent::light) const {
        const TextureOutcome outcome = blocks::compressTexture(jobFor(image, content));
        const double decoded =
            psnr(image, driver.decode(must(outcome.texture)), content == MapContent::normals ? 2 : 4);
        EXPECT_NEAR(decoded, outcome.psnr, 0.6) << outcome.format->name;
        return decoded;
    }

    static bool isModern() { return GetParam() == TextureFamily::bptc || GetParam() == TextureFamily::astc; }

    Driver driver;
};

INSTANTIATE_TEST_SUITE_P(Textures, TextureFormats, testing::ValuesIn(everyFamily),
                         [](const auto& test) { return nameOf(test.param); });

TEST_P(TextureFormats, AColourMapIsNearItsSource) {
    EXPECT_GT(checkedPsnr(stone({64, 64})), isModern() ? 43 : 36);
}

TEST_P(TextureFormats, AlphaThatIsUnrelatedToTheColourIsKept) {
    EXPECT_GT(checkedPsnr(stainedStone({64, 64})), isModern() ? 37 : 35);
}

TEST_P(TextureFormats, PackedDataKeepsItsChannelsApart) {
    const double decibels = checkedPsnr(packedData({64, 64}), MapContent::numbers);
    if (isModern()) {
        EXPECT_GT(decibels, 39);
    }
}

TEST_P(TextureFormats, ANormalMapHasTwoChannelsAndNoBlue) {
    const Image normals = blocks::normalized(stoneNormals({64, 64}), nullptr);
    EXPECT_GT(checkedPsnr(normals, MapContent::normals), 39);
    const Image decoded = driver.decode(must(blocks::compressTexture(jobFor(normals, MapContent::normals)).texture));
    for (const Pixel pixel : decoded.pixels()) ASSERT_EQ(pixel.b, 0);
}

TEST_P(TextureFormats, NormalsThatPointInwardsKeepTheirBlue) {
    const Image inwards{{16, 16}, {128, 128, 0}};
    const Image outwards{{16, 16}, {128, 128, 255}};
    EXPECT_NE(blocks::compressTexture(jobFor(inwards, MapContent::normals)).format, jobFor(inwards).formats.normals);
    EXPECT_EQ(blocks::compressTexture(jobFor(outwards, MapContent::normals)).format, jobFor(inwards).formats.normals);
}

/// Noise of every strength, in every set of channels, takes each mode and each way of packing bits.
TEST_P(TextureFormats, TheErrorThatIsReportedIsTheDriversForAnyBlocks) {
    for (unsigned channels = 1; channels < 16; ++channels) {
        for (const unsigned strength : {24u, 70u, 256u}) {
            Image image{{32, 32}};
            for (int i = 0; i < 32 * 32; ++i) {
                const auto channel = [&](unsigned number, unsigned flat) {
                    const std::uint64_t base = hashOf(i % 32 / 4, i / 128, number) % (257 - strength);
                    return static_cast<std::uint8_t>((channels >> number & 1) != 0 ? base + hashOf(i, number) % strength
                                                                                   : flat);
                };
                image.at(i % 32, i / 32) = {channel(0, 0), channel(1, 77), channel(2, 200), channel(3, 255)};
            }
            const TextureOutcome outcome = blocks::compressTexture(jobFor(image));
            const auto rms = [](double decibels) { return 255 / std::pow(10, decibels / 20); };
            const double decoded = rms(psnr(image, driver.decode(must(outcome.texture))));
            EXPECT_NEAR(decoded, rms(outcome.psnr), 0.3 + 0.1 * decoded) << channels << " " << strength;
        }
    }
}

TEST_P(TextureFormats, FlatColoursAreExactInTheBetterFormats) {
    Image image{{64, 64}};
    for (int i = 0; i < 64 * 64; ++i) {
        const int block = i / 256 * 16 + i % 64 / 4;
        const glm::u8vec4 bytes{block, 255 - block, block * 7, block * 13};
        image.at(i % 64, i / 64) = {bytes.r, bytes.g, bytes.b, bytes.a};
    }
    const Image decoded = driver.decode(must(blocks::compressTexture(jobFor(image)).texture));
    EXPECT_LE(greatestError(image, decoded), isModern() ? 0 : 4); // half a step of five bits
}

TEST_P(TextureFormats, WhatIsOpaqueStaysOpaqueAndWhatIsClearStaysClear) {
    Image image = stone({32, 32});
    for (int i = 0; i < 32 * 16; ++i) image.pixels()[static_cast<std::size_t>(i)].a = 0;
    TextureJob job = jobFor(image);
    job.coverage = &image;
    const Image decoded = driver.decode(must(blocks::compressTexture(job).texture));
    for (std::size_t i = 0; i < image.pixels().size(); ++i) ASSERT_EQ(decoded.pixels()[i].a, image.pixels()[i].a);
    EXPECT_EQ(decoded.at(5, 5), (Pixel{0, 0, 0, 0}));
}

TEST_P(TextureFormats, AnySizeHasEveryLevelDownToOneTexel) {
    for (const Int2 size : {Int2{1, 1}, Int2{3, 2}, Int2{37, 10}, Int2{5, 66}}) {
        const Image image = stone(size);
        const detail::EncodedTexture texture = must(blocks::compressTexture(jobFor(image)).texture);
        ASSERT_EQ(texture.size, size);
        ASSERT_EQ(texture.levels.size(), std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
        Image level = image;
        for (std::size_t i = 0; i < texture.levels.size(); ++i) {
            EXPECT_GT(psnr(level, driver.decode(texture, i)), isModern() ? 32 : 26)
                << size.x << "x" << size.y << ", level " << i;
            level = blocks::nextMipmap(level, MapContent::light, nullptr);
        }
    }
}

TEST_P(TextureFormats, OnTheWebBcIsStretchedToWholeBlocks) {
    const Image image = stone({37, 10});
    TextureJob job = jobFor(image);
    job.onWeb = true;
    const bool isBc = GetParam() == TextureFamily::s3tc || GetParam() == TextureFamily::bptc;
    const detail::EncodedTexture texture = must(blocks::compressTexture(job).texture);
    ASSERT_EQ(texture.size, (isBc ? Int2{40, 12} : Int2{37, 10}));
    EXPECT_GT(psnr(image, blocks::stretched(driver.decode(texture), image.size(), MapContent::light, nullptr)), 34);
}

TEST_P(TextureFormats, AnImageOverTheGpusLimitStartsFromASmallerLevel) {
    const Image image = stone({130, 40});
    TextureJob job = jobFor(image);
    job.maxSide = 64;
    EXPECT_EQ(must(blocks::compressTexture(job).texture).size, (Int2{32, 10}));
}

TEST_P(TextureFormats, ThreadsChangeNoBit) {
    const Image image = stainedStone({40, 200});
    Workers workers{3};
    TextureJob job = jobFor(image);
    const detail::EncodedTexture alone = must(blocks::compressTexture(job).texture);
    job.workers = &workers;
    EXPECT_TRUE(must(blocks::compressTexture(job).texture).levels == alone.levels);
}

} // namespace
} // namespace orrery::test
