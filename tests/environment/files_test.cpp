// HDR images, and skies made of them.
#include "integrals.hpp"

#include <import/folder.hpp>

#include <orrery/core/random.hpp>
#include <orrery/import/float_images.hpp>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>

namespace orrery::test {
namespace {

Vec3 lightOf(Color color) {
    return {color.r, color.g, color.b};
}

std::string hdrFile(std::string_view size, std::initializer_list<int> bytes) {
    std::string file = concat("#?RADIANCE\n# a remark\nFORMAT=32-bit_rle_rgbe\n\n", size, "\n");
    for (const int byte : bytes) file += static_cast<char>(byte);
    return file;
}

Result<FloatImage> hdr(std::string_view size, std::initializer_list<int> bytes) {
    return decodeHdr(asBytes(hdrFile(size, bytes)), "a.hdr");
}

class HdrFiles : public AssetFolder {
protected:
    /// Each of `channels` is given the next of the image's own.
    std::string exr(const FloatImage& image, Imf::Compression compression = Imf::ZIP_COMPRESSION,
                    std::initializer_list<const char*> channels = {"R", "G", "B"},
                    const Imath::V2i& corner = {0, 0}) const {
        const Imath::Box2i window{corner, corner + Imath::V2i{image.size().x - 1, image.size().y - 1}};
        Imf::Header header{window, window};
        header.compression() = compression;
        Imf::FrameBuffer buffer;
        const float* channel = &image.pixels()[0].r;
        for (const char* name : channels) {
            header.channels().insert(name, Imf::Channel{Imf::FLOAT});
            buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, channel++, window, sizeof(Color)));
        }
        {
            Imf::OutputFile file{scratch.path("made.exr").c_str(), header};
            file.setFrameBuffer(buffer);
            file.writePixels(image.size().y);
        }
        return readText(scratch.path("made.exr"));
    }

    Result<FloatImage> imported(std::string_view file) const { return importFloatImage(write("a.exr", file)); }
};

TEST(Radiance, FlatPixelsAndBothKindsOfRunAreRead) {
    const FloatImage runs = must(hdr("-Y 1 +X 8", {2, 2, 0, 8, 136, 128, 2, 64, 32, 134, 0, 136, 0, 135, 129, 1, 145}));
    EXPECT_EQ(runs.at(0, 0), (Color{1, 0.5f, 0}));
    EXPECT_EQ(runs.at(1, 0), (Color{1, 0.25f, 0}));
    EXPECT_EQ(runs.at(7, 0), (Color{65536, 0, 0}));

    const FloatImage old = must(hdr("-Y 1 +X 260", {128, 0, 0, 130, 1, 1, 1, 2, 1, 1, 1, 1, 0, 0, 128, 127}));
    EXPECT_EQ(old.at(258, 0), (Color{2, 0, 0}));
    EXPECT_EQ(old.at(259, 0), (Color{0, 0, 0.25f}));
}

TEST(Radiance, EachOrientationPutsTheFirstPixelsInTheirPlaces) {
    for (const auto& [size, first, second] : {std::tuple{"-Y 2 +X 2", Int2{0, 0}, Int2{1, 0}},
                                              {"+Y 2 +X 2", {0, 1}, {1, 1}},
                                              {"-Y 2 -X 2", {1, 0}, {0, 0}},
                                              {"+X 2 +Y 2", {0, 1}, {0, 0}}}) {
        const FloatImage image = must(hdr(size, {128, 0, 0, 129, 0, 128, 0, 129, 0, 0, 0, 0, 0, 0, 0, 0}));
        EXPECT_EQ(image.at(first.x, first.y).r, 1) << size;
        EXPECT_EQ(image.at(second.x, second.y).g, 1) << size;
    }
}

TEST(Radiance, ABadFileIsRefusedWithItsCause) {
    EXPECT_TRUE(failsWith(hdr("-Y 1 +X 2", {1, 2, 3, 4, 5}), "a.hdr: the file is cut short"));
    EXPECT_TRUE(failsWith(hdr("-Y 8192 +X 8192", {1, 2, 3, 4}), "a.hdr: the file is cut short"));
    EXPECT_TRUE(failsWith(hdr("-Y 8192 +X 16384", {0}), "16384x8192 pixels is over the limit of 8192"));
    EXPECT_TRUE(failsWith(hdr("-Y 1 +X 8", {2, 2, 0, 8, 137, 1, 0, 0}), "a.hdr: scanline 1 is damaged"));
    for (const char* size : {"-Y 1 +Y 1", "-Y 0 +X 1", "-Y 1", "-Y 1 +X 99999999999"})
        EXPECT_TRUE(failsWith(hdr(size, {0, 0, 0, 0}), "no valid size")) << size;
    EXPECT_TRUE(failsWith(decodeHdr(asBytes("words"), "a.hdr"), "not a Radiance"));
}

TEST_F(HdrFiles, OpenExrIsReadInAnyCompressionLayerAndWindow) {
    const FloatImage image = FloatImage::of({16, 8}, [](Vec2 at) { return Color{1 + at.x, 2 + at.y, 1e6f}; });
    for (const Imf::Compression compression : {Imf::NO_COMPRESSION, Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION})
        EXPECT_EQ(must(imported(exr(image, compression))), image);
    EXPECT_EQ(must(imported(exr(image, Imf::ZIP_COMPRESSION, {"a.R", "a.G", "a.B"}, {-5, 70}))), image);
    EXPECT_EQ(must(imported(exr(image, Imf::ZIP_COMPRESSION, {"Y"}))).at(0, 0), white * image.at(0, 0).r);
    EXPECT_NEAR(must(imported(exr(FloatImage{{64, 32}, white * 3}, Imf::DWAA_COMPRESSION))).at(9, 9).g, 3, 0.03f);
    EXPECT_EQ(must(imported(exr(FloatImage{{1, 1}, {-1, NAN, 2}}))).at(0, 0), (Color{0, 0, 2}));
}

TEST_F(HdrFiles, ABadOpenExrFileIsRefusedWithItsCause) {
    const std::string file = exr(FloatImage{{16, 8}, white});
    for (const std::size_t size : {std::size_t{6}, std::size_t{40}, file.size() - 1})
        EXPECT_TRUE(failsWith(imported(file.substr(0, size)), "a.exr: the file is cut short")) << size;
    EXPECT_TRUE(failsWith(imported(exr(FloatImage{{8193, 1}})), "a.exr: 8193x1 pixels is over the limit"));
    EXPECT_TRUE(failsWith(imported(exr(FloatImage{{1, 1}}, Imf::NO_COMPRESSION, {"Z"})), "no channel named R or Y"));
}

TEST_F(HdrFiles, APackedSkyKeepsEveryBrightnessWithinAPercent) {
    Random random;
    FloatImage panorama = FloatImage::of({48, 24}, [&](Vec2) { return Color{1 + random.unit(), 1, 2}; });
    panorama.at(10, 7) = {50000, 40000, 3e6f};
    const Sky exact = Sky::sphere(panorama);
    const Sky& packed = load(assets.skies, "skies/noon.exr", exr(panorama));
    ASSERT_TRUE(packed.isHdr());
    for (std::size_t face = 0; face < 6; ++face) {
        for (std::size_t i = 0; i < exact.radiance[face].pixels().size(); ++i) {
            const Vec3 ratio = lightOf(packed.radiance[face].pixels()[i]) / lightOf(exact.radiance[face].pixels()[i]);
            ASSERT_TRUE(near(ratio, Vec3{1}, 0.015f));
        }
    }

    Bytes file = converted.files.back().bytes;
    EXPECT_TRUE(failsWith(decodePackedSky(ByteSpan{file}.first(file.size() - 1), "a.sky"), "a.sky: the file is cut"));
    file[9] += 1; // its width
    EXPECT_TRUE(failsWith(decodePackedSky(file, "a.sky"), "a.sky: the sky is damaged"));
}

TEST_F(HdrFiles, AnyImageCanBeASky) {
    EXPECT_EQ(must(importSky(write("a.png", png({4, 2})))).radianceAlong(up), (Color{1, 0, 0}));
    EXPECT_NEAR(load(assets.skies, "skies/a.hdr", hdrFile("-Y 1 +X 1", {128, 0, 0, 139})).radianceAlong(up).r, 1024, 8);
    EXPECT_EQ(Sky::even({1e-7f, 0.3f, 1e9f}).radianceAlong({3, -1, 2}), (Color{1e-7f, 0.3f, 1e9f}));
}

TEST(HdrSky, ASunOfOnePixelKeepsItsEnergyAndItsPlaceAtAnyHeight) {
    constexpr Int2 size{96, 48};
    for (const Int2 sun : {Int2{48, 23}, Int2{12, 14}, Int2{0, 30}, Int2{70, 5}}) {
        FloatImage panorama{size};
        panorama.at(sun.x, sun.y) = white * 50000;
        const Sky sky = Sky::sphere(panorama);
        const Vec2 angles = ((Vec2{sun} + 0.5f) / Vec2{size} - 0.5f) * Vec2{2 * pi, -pi};
        const float solidAngle = std::cos(angles.y) * (pi / size.y) * (2 * pi / size.x);
        EXPECT_NEAR(BruteForce{sky}.mean() * 4 * pi / (50000 * solidAngle), 1, 0.02f) << sun.y;
        const Vec3 toSun = Vec3{std::sin(angles.x), std::tan(angles.y), -std::cos(angles.x)};
        EXPECT_GT(sky.radianceAlong(toSun).g, 10000) << sun.y;
    }
}

} // namespace
} // namespace orrery::test
