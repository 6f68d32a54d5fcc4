// Which images are compressed, and which are left alone.
#include "driver.hpp"

#include <orrery/assets/archive.hpp>
#include <orrery/assets/mesh_builder.hpp>

namespace orrery::test {
namespace {

class TextureChoice : public testing::Test {
protected:
    std::shared_ptr<const detail::EncodedTexture> encoded(const Image& image,
                                                          TextureFamily family = TextureFamily::bptc) const {
        return assets.textureCompressor()->encode(assets, {&image}, deviceOf(family));
    }

    bool compresses(Id name, TextureFamily family = TextureFamily::bptc) const {
        return encoded(*assets.images.find(name), family) != nullptr;
    }

    void add(Id name, Image image) {
        assets.images.add(name, std::move(image));
        assets.compressTextures();
    }

    const Image rock = stone({128, 128});
    Assets assets;
};

TEST_F(TextureChoice, APhotographIsCompressedAndPixelArtIsNot) {
    add("rock", rock);
    add("art", pixelArt({128, 128}));
    for (const TextureFamily family : everyFamily) {
        EXPECT_TRUE(compresses("rock", family)) << nameOf(family);
        EXPECT_FALSE(compresses("art", family)) << nameOf(family);
    }
}

TEST_F(TextureChoice, ALittlePixelArtOnAFlatGroundIsLeftAloneToo) {
    Image sheet{{128, 128}};
    const Image art = pixelArt({24, 24});
    for (int i = 0; i < 24 * 24; ++i) sheet.at(i % 24, i / 24) = art.at(i % 24, i / 24);
    add("sheet", sheet);
    EXPECT_FALSE(compresses("sheet"));
}

TEST_F(TextureChoice, AnErrorThatAPhotographHidesIsTooMuchForAFewColours) {
    Image few = rock;
    Image many = rock;
    for (std::size_t i = 0; i < few.pixels().size(); ++i) {
        Pixel& pixel = few.pixels()[i];
        pixel = {static_cast<std::uint8_t>(pixel.r & 0xe0), static_cast<std::uint8_t>(pixel.g & 0xe0),
                 static_cast<std::uint8_t>(pixel.b & 0xe0)};
        many.pixels()[i] = pixel;
        many.pixels()[i].r += static_cast<std::uint8_t>(i / 4 % 32); // one value for each column of blocks
    }
    add("few", few);
    add("many", many);
    EXPECT_FALSE(compresses("few"));
    EXPECT_TRUE(compresses("many"));
}

TEST_F(TextureChoice, SwatchesAreCompressedOnlyWhereTheyKeepTheirColours) {
    Image image = swatches({128, 256});
    std::fill(image.pixels().begin() + std::ptrdiff_t{128} * 128, image.pixels().end(), Pixel{}); // an unused half
    add("kit", image);
    const Driver driver;
    EXPECT_TRUE(compresses("kit", TextureFamily::bptc) && compresses("kit", TextureFamily::astc));
    for (const TextureFamily family : everyFamily) {
        const auto texture = encoded(*assets.images.find("kit"), family);
        EXPECT_LE(texture ? greatestError(image, driver.decode(*texture)) : 0, 2) << nameOf(family);
    }
}

TEST_F(TextureChoice, AnImageThatHalfTheBitsKeepTakesThose) {
    add("flat", Image{{128, 128}, {255, 0, 0}});
    add("rock", rock);
    EXPECT_EQ(encoded(*assets.images.find("flat"))->levels[0].size(), 128 * 128 / 2);
    EXPECT_EQ(encoded(*assets.images.find("rock"))->levels[0].size(), 128 * 128);
}

TEST_F(TextureChoice, SmallImagesAndPixelatedMapsAreLeftAlone) {
    add("small", stone({127, 128}));
    add("ramp", Image{{2048, 8}});
    add("blocky", rock);
    add("blocky glow", rock);
    Material glowing{.emissiveMap = "blocky glow"};
    glowing.placements[MaterialMap::emissive].pixelated = true;
    assets.materials.add("blocky", {.texture = "blocky", .pixelated = true});
    assets.models.add("lamp", Model::of(MeshBuilder{}.quad({1, 1}).mesh(), glowing));
    for (const Id name : {Id{"small"}, Id{"ramp"}, Id{"blocky"}, Id{"blocky glow"}})
        EXPECT_FALSE(compresses(name)) << name.label();
}

TEST_F(TextureChoice, AnImageThatCodeAddsOrReplacesLaterIsLeftAlone) {
    add("video", rock);
    EXPECT_TRUE(compresses("video"));
    assets.images.add("video", rock);
    assets.images.add("painted", rock);
    EXPECT_FALSE(compresses("video"));
    EXPECT_FALSE(compresses("painted"));
}

TEST_F(TextureChoice, NeverAndAlwaysHoldForOneImageAndForWhatReplacesIt) {
    assets.setTextureCompression("rock", TextureCompression::never);
    assets.setTextureCompression("art", TextureCompression::always);
    add("rock", rock);
    add("other", rock);
    assets.images.add("art", pixelArt({8, 8}));
    EXPECT_FALSE(compresses("rock"));
    EXPECT_TRUE(compresses("other"));
    EXPECT_TRUE(compresses("art"));

    Assets copy = assets;
    copy.setTextureCompression("other", TextureCompression::never);
    EXPECT_TRUE(compresses("other"));
}

TEST_F(TextureChoice, AModelsImagesAreChosenTogetherOrOneByOne) {
    assets.models.add("sign", {.images = {rock, rock}});
    assets.compressTextures();
    const std::vector<Image>& images = assets.models.find("sign")->images;
    assets.setTextureCompression("sign", TextureCompression::never, 1);
    EXPECT_TRUE(encoded(images[0]) && !encoded(images[1]));
    assets.setTextureCompression("sign", TextureCompression::never);
    EXPECT_TRUE(!encoded(images[0]) && !encoded(images[1]));
}

TEST_F(TextureChoice, EqualImagesAreEncodedOnceAndTheirBlocksGoWhenTheyDo) {
    add("one", rock);
    add("two", rock);
    const std::weak_ptr blocks = encoded(*assets.images.find("one"));
    EXPECT_EQ(encoded(*assets.images.find("two")), blocks.lock());

    add("one", Image{{128, 128}});
    add("two", Image{{128, 128}});
    EXPECT_TRUE(compresses("one"));
    EXPECT_TRUE(blocks.expired());
}

TEST_F(TextureChoice, ArchivesAndFoldersAreCompressedAndKeepTheirPixels) {
    const Bytes png = encodePng(rock);
    const Bytes archive = must(encodeArchive(std::array{EmbeddedFile{"rock.png", asText(png)}}));
    must(assets.loadArchive(archive, "archive"));
    ASSERT_NE(assets.textureCompressor(), nullptr);
    EXPECT_TRUE(compresses("rock"));
    EXPECT_TRUE(*assets.images.find("rock") == rock);

    const Scratch scratch;
    scratch.write("loose.png", asText(png));
    must(assets.loadFolder(scratch.folder()));
    EXPECT_TRUE(compresses("loose"));
}

} // namespace
} // namespace orrery::test
