#include "gltf_file.hpp"

#include "../../src/assets/models/gltf_extensions.hpp"
#include "../import/folder.hpp"

#include <orrery/core/parse.hpp>

#include <webp/encode.h>

#include <filesystem>

namespace orrery::test {
namespace {

using GltfPacking = AssetFolder;

constexpr Pixel webpPixel{10, 200, 30, 77};

Bytes losslessWebp(Int2 size = {3, 2}) {
    const Image image{size, webpPixel};
    std::uint8_t* encoded = nullptr;
    const std::size_t length = WebPEncodeLosslessRGBA(&image.pixels()[0].r, size.x, size.y, size.x * 4, &encoded);
    Bytes bytes{encoded, encoded + length};
    WebPFree(encoded);
    return bytes;
}

GltfFile fileWithWebp() {
    GltfFile file;
    file.json["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = file.addImage(losslessWebp());
    file.setMaterial(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})");
    file.json["extensionsUsed"] = file.json["extensionsRequired"] = {"EXT_texture_webp"};
    return file;
}

Pixel colourPixelOf(const Model& model) {
    return pixelOf(model, model.surfaces.at(0).images(), MaterialMap::color);
}

TEST(GltfExtensions, TheTableInTheDocsHasEachOnceWithItsSupport) {
    std::vector<std::string> documented;
    const std::string page = readText(ORRERY_GLTF_PAGE);
    for (const std::string_view line : split(page, "\n")) {
        if (!line.starts_with("| `KHR_") && !line.starts_with("| `EXT_")) continue;
        const std::vector<std::string_view> cells = split(line, "|");
        documented.push_back(concat(trimmed(cells.at(0)), " ", trimmed(cells.at(1))));
    }
    std::vector<std::string> known;
    known.reserve(gltfExtensions.size());
    for (const auto& [name, support] : gltfExtensions)
        known.push_back(
            concat("`", name, "` ", std::array{"yes", "packed", "ignored"}[static_cast<std::size_t>(support)]));
    EXPECT_EQ(documented, known);
}

TEST(GltfExtensions, EachThatIsWrittenIsRead) {
    const std::vector<std::string> written = gltfExtensionsUsed(encodeGlb(must(fileWithEverything().load())));
    EXPECT_FALSE(written.empty());
    for (const std::string& name : written) EXPECT_FALSE(isGltfExtensionLeftOut(name)) << name;
}

TEST_F(GltfPacking, AnUnknownExtensionIsOneWarningOrAnErrorIfItIsRequired) {
    GltfFile file;
    file.json["extensionsUsed"] = {"ACME_fur", "KHR_materials_sheen", "ACME_fur"};
    must(file.load());
    EXPECT_EQ(file.warnings, "warning: a.glb: left out: the extension ACME_fur\n");
    must(convert("a.glb", asText(file.glb())));
    EXPECT_EQ(warnings, concat("warning: ", folder, "/a.glb: left out: the extension ACME_fur\n"));

    file.json["extensionsRequired"] = {"KHR_materials_sheen", "ACME_fur"};
    EXPECT_TRUE(failsWith(file.load(), "a.glb: it needs the extension ACME_fur, which is not supported"));
    EXPECT_TRUE(failsWith(convert("a.glb", asText(file.glb())), "a.glb: it needs the extension ACME_fur"));
}

TEST_F(GltfPacking, TheLightsThatBlenderMarksAsRequiredAreOnlyAWarning) {
    GltfFile file;
    file.json["extensionsUsed"] = file.json["extensionsRequired"] = {"KHR_lights_punctual"};
    EXPECT_EQ(load(assets.models, "a.glb", asText(file.glb())).triangles(), 1);
    EXPECT_TRUE(contains(warnings, "left out: the extension KHR_lights_punctual"));
}

TEST(GltfExtensions, AGameIsToldToPackWhatItCannotDecode) {
    for (const auto& [name, support] : gltfExtensions) {
        if (support != GltfSupport::packed) continue;
        GltfFile file;
        file.json["extensionsRequired"] = {name};
        EXPECT_TRUE(failsWith(file.load(), concat(name, ", which is decoded at pack time")));
    }
    GltfFile file = fileWithWebp();
    file.json.erase("extensionsRequired");
    must(file.load());
    EXPECT_TRUE(contains(file.warnings, "a.glb: image 0: WebP is decoded at pack time"));
    EXPECT_TRUE(failsWith(decodeImage(losslessWebp(), "a.webp"), "a.webp: WebP is decoded at pack time"));
}

TEST_F(GltfPacking, PackingLosesNothing) {
    GltfFile file = fileWithEverything();
    const Model& packed = load(assets.models, "a.glb", asText(file.glb()));
    EXPECT_EQ(warnings, "");
    const Model source = must(file.load());
    expectSameMaterials(source, packed);
    EXPECT_EQ(packed.bounds(), source.bounds());
}

TEST_F(GltfPacking, WebpIsReadFromABufferAFileOrADataUri) {
    GltfFile file = fileWithWebp();
    EXPECT_EQ(colourPixelOf(load(assets.models, "a.glb", asText(file.glb()))), webpPixel);

    write("skin.webp", asText(losslessWebp()));
    file.json["images"][0] = {{"uri", "skin.webp"}};
    EXPECT_EQ(colourPixelOf(load(assets.models, "b.glb", asText(file.glb()))), webpPixel);
    EXPECT_EQ(converted.files.at(0).name, "skin.png");

    file.json["images"][0] = {{"uri", "data:image/webp;base64,UklGRh4AAABXRUJQVlA4TBEAAAAvAAAAEAdQ5CrUo02BiOh/AAA="}};
    EXPECT_EQ(colourPixelOf(load(assets.models, "c.glb", asText(file.glb()))), webpPixel);
    EXPECT_EQ(warnings, "");
}

TEST_F(GltfPacking, AGameTakesTheFallbackOfWebpAndThePackerOnlyIfTheWebpIsDamaged) {
    GltfFile file = fileWithWebp();
    file.json.erase("extensionsRequired");
    file.json["textures"][0]["source"] = file.addImage(encodePng(Image{{1, 1}, redPixel}));
    EXPECT_EQ(colourPixelOf(must(file.load())), redPixel);
    EXPECT_EQ(file.warnings, "");
    EXPECT_EQ(colourPixelOf(load(assets.models, "a.glb", asText(file.glb()))), webpPixel);

    file.json["images"][0]["bufferView"] = file.addView(ByteSpan{losslessWebp()}.first(24));
    EXPECT_EQ(colourPixelOf(load(assets.models, "b.glb", asText(file.glb()))), redPixel);
    EXPECT_TRUE(contains(warnings, "b.glb: image 0: the WebP image is damaged or cut short"));
}

TEST_F(GltfPacking, AWebpFileIsAnImage) {
    const Bytes webp = losslessWebp();
    EXPECT_EQ(load(assets.images, "a.webp", asText(webp)), (Image{{3, 2}, webpPixel}));
    for (std::size_t size = 12; size < webp.size(); ++size)
        EXPECT_TRUE(failsWith(convert("b.webp", asText(webp).substr(0, size)), "b.webp: the WebP image is damaged"));
    EXPECT_TRUE(failsWith(convert("c.webp", asText(losslessWebp({Image::maxSide + 1, 1}))), "over the limit of 8192"));
}

TEST_F(GltfPacking, KhronosModelsAreReadWithNoFaultAndWrittenWithNoLoss) {
    const char* samples = std::getenv("ORRERY_SAMPLES"); // NOLINT(concurrency-mt-unsafe): there is one thread
    if (samples == nullptr) GTEST_SKIP() << "ORRERY_SAMPLES names no folder of sample files";
    for (const auto& entry : std::filesystem::directory_iterator{concat(samples, "/khronos")}) {
        if (entry.path().extension() != ".glb" || (entry.file_size() > 500000 && !fullCheck())) continue;
        SCOPED_TRACE(entry.path().string());
        std::vector<Bytes> files;
        testing::internal::CaptureStderr();
        const Model model = must(loadGltf(entry.path().string(), {}, &files, wholeGltf));
        const std::string said = testing::internal::GetCapturedStderr();
        for (const std::string_view line : split(said, "\n"))
            EXPECT_TRUE(line.ends_with("KHR_lights_punctual") || line.ends_with("KHR_xmp")) << line;

        std::vector<GltfImage> images;
        images.reserve(files.size());
        for (Bytes& file : files) images.push_back({.bytes = std::move(file)});
        expectSameMaterials(model, must(GltfFile::loadGlb(encodeGlb(model, images))));
    }
}

} // namespace
} // namespace orrery::test
