#include <support/checks.hpp>

#include <orrery/assets/image.hpp>
#include <orrery/assets/sound.hpp>

namespace orrery::test {
namespace {

TEST(Pixel, IsTheNearestSrgbByteToAnyLight) {
    for (int i = -10; i <= 300000; ++i) {
        const float light = static_cast<float>(i) / 299993;
        const float nearest = std::round(std::clamp(linearToSrgb(light), 0.f, 1.f) * 255);
        ASSERT_EQ(Pixel::of({light, 0, 0}).r, nearest) << light;
    }
    EXPECT_EQ(Pixel::of({NAN, INFINITY, -INFINITY}), (Pixel{0, 255, 0, 255}));
}

TEST(Image, ComesBackFromPngAndAFaultIsNamed) {
    Image image{{5, 3}, {1, 2, 3, 4}};
    image.at(4, 0) = {200, 100, 50};
    Bytes png = encodePng(image);
    EXPECT_EQ(must(decodeImage(png, "a.png")), image);
    EXPECT_TRUE(failsWith(decodeImage({png.data(), png.size() - 30}, "a.png"), "a.png: the image is damaged"));
    png[18] = 0x40; // in the width
    EXPECT_TRUE(failsWith(decodeImage(png, "a.png"), "16389x3 pixels is over the limit"));
}

Color placeAsColor(Vec2 at) {
    return {at.x, at.y, 0};
}

TEST(Image, IsPaintedByAFunctionAtTheMiddleOfEachPixel) {
    const Image image = Image::of({4, 2}, placeAsColor);
    EXPECT_EQ(image.at(0, 0), Pixel::of({0.125f, 0.25f, 0}));
    EXPECT_EQ(image.at(3, 1), Pixel::of({0.875f, 0.75f, 0}));
}

TEST(Image, HalvingAverages) {
    Image image{{2, 1}, {0, 0, 0}};
    image.at(1, 0) = {100, 200, 50};
    EXPECT_EQ(image.halved(), (Image{{1, 1}, {50, 100, 25}}));
}

TEST(Wav, ComesBackAndAFaultIsNamed) {
    const Sound sound{22050, 2, {0, 1, -1, INT16_MIN}};
    Bytes wav = encodeWav(sound);
    const Sound decoded = must(decodeWav(wav, "a.wav"));
    EXPECT_EQ(std::tie(decoded.sampleRate, decoded.channels, decoded.samples),
              std::tie(sound.sampleRate, sound.channels, sound.samples));
    for (std::size_t size = 0; size < wav.size(); ++size) EXPECT_FALSE(decodeWav({wav.data(), size}, "a.wav")) << size;

    wav[34] = 8; // bits a sample
    EXPECT_EQ(must(decodeWav(wav, "a.wav")).samples,
              (std::vector<std::int16_t>{-32768, -32768, -32512, -32768, 32512, 32512, -32768, 0}));
    wav[20] = 6; // A-law
    EXPECT_TRUE(failsWith(decodeWav(wav, "a.wav"), "save it as 16-bit PCM"));
}

} // namespace
} // namespace orrery::test
