// Compressed maps, as the renderer draws them.
#include "driver.hpp"

#include <render/studio.hpp>

namespace orrery::test {
namespace {

class CompressedDrawing : public Studio {
protected:
    /// At about one texel a pixel for a side of 128, unless `units` is less.
    Image shootWall(float units = 12.8f) {
        begin();
        frame.light(Sun{.direction = glm::normalize(Vec3{-1, -0.5f, -1})});
        frame.draw("quad", {.scale = Vec3{units}}, {.material = "wall"});
        return shoot();
    }

    void force(TextureFamily family) { makeRenderer({.samples = 1, .textureFamily = family}); }

    double memoryFraction() const {
        const RenderStats& stats = renderer->stats();
        return static_cast<double>(stats.textureBytes) / static_cast<double>(stats.uncompressedTextureBytes);
    }

    /// Each family draws nearly the picture that the images themselves do, near and far, in a quarter of the memory.
    void expectAlikeInEveryFamily(double leastPsnr) {
        assets.compressTextures();
        makeRenderer({.samples = 1, .compressTextures = false});
        const Image near = shootWall();
        const Image far = shootWall(3.2f);
        EXPECT_EQ(memoryFraction(), 1);
        for (const TextureFamily family : everyFamily) {
            force(family);
            EXPECT_GT(psnr(near, shootWall()), leastPsnr) << nameOf(family);
            EXPECT_GT(psnr(far, shootWall(3.2f)), leastPsnr) << nameOf(family);
            EXPECT_LT(memoryFraction(), 0.2505) << nameOf(family); // the last two levels take a whole block each
        }
    }

    const Image rock = stone({128, 128});
};

ORRERY_ON_EVERY_VARIANT(CompressedDrawing);

TEST_P(CompressedDrawing, AColourMapLooksTheSame) {
    assets.images.add("rock", rock);
    assets.materials.add("wall", {.shading = Shading::unlit, .texture = "rock"});
    expectAlikeInEveryFamily(36);
    EXPECT_EQ(renderer->stats().uncompressedTextureBytes, 4 * (4 * 128 * 128 - 1) / 3);
}

TEST_P(CompressedDrawing, ABlendedMapLooksTheSame) {
    assets.images.add("stain", stainedStone({128, 128}));
    assets.materials.add("wall", {.shading = Shading::unlit, .texture = "stain", .blend = Blend::alpha});
    expectAlikeInEveryFamily(34);
}

TEST_P(CompressedDrawing, ANormalMapLightsTheSame) {
    assets.images.add("bumps", stoneNormals({128, 128}));
    assets.materials.add("wall", {.color = white * 0.5f, .normalMap = "bumps", .specular = 0});
    expectAlikeInEveryFamily(40);
}

TEST_P(CompressedDrawing, ALostContextGetsTheSamePictureBack) {
    assets.images.add("rock", rock);
    assets.materials.add("wall", {.shading = Shading::unlit, .texture = "rock"});
    assets.compressTextures();
    force(TextureFamily::astc);
    const Image before = shootWall();
    loseContext();
    force(TextureFamily::astc);
    EXPECT_TRUE(shootWall() == before);
    EXPECT_LT(memoryFraction(), 0.2505);
}

TEST_P(CompressedDrawing, ASpriteOfAMapIsExact) {
    assets.images.add("rock", rock);
    assets.materials.add("wall", {.texture = "rock"});
    assets.compressTextures();
    force(TextureFamily::s3tc);
    frame.sprite("rock", {{0, 0}, Vec2{128} * frame.unitsPerPixel()});
    const Image picture = shoot();
    EXPECT_LT(memoryFraction(), 0.13);
    for (int i = 0; i < 100; ++i) ASSERT_EQ(picture.at(i, i), rock.at(i, i));
}

TEST_P(CompressedDrawing, AMapThatAViewRendersToStopsBeingCompressed) {
    assets.images.add("feed", rock);
    assets.materials.add("wall", {.shading = Shading::unlit, .texture = "feed"});
    assets.compressTextures();
    force(TextureFamily::bptc);
    shootWall();
    EXPECT_LT(memoryFraction(), 0.2505);

    begin();
    frame.view({.camera = Camera::showing({{100, 100}, {101, 101}}),
                .texture = "feed",
                .background = Background{green, green}});
    shoot();
    EXPECT_TRUE(shows(at(shootWall(), 0, 0), green));
    EXPECT_EQ(memoryFraction(), 1);
}

} // namespace
} // namespace orrery::test
