#include <support/checks.hpp>

#include <orrery/assets/font.hpp>
#include <orrery/assets/image.hpp>
#include <orrery/assets/synth.hpp>
#include <orrery/core/files.hpp>

#include <algorithm>

namespace orrery::test {
namespace {

TEST(Image, ComesBackFromPngAndAFaultIsNamed) {
    Image image{{5, 3}, {1, 2, 3, 4}};
    image.at(4, 0) = {200, 100, 50};
    Bytes png = encodePng(image);
    EXPECT_EQ(must(decodeImage(png, "a.png")), image);
    EXPECT_TRUE(failsWith(decodeImage({png.data(), png.size() - 30}, "a.png"), "a.png: the image is damaged"));
    png[18] = 0x40; // in the width
    EXPECT_TRUE(failsWith(decodeImage(png, "a.png"), "16389x3 pixels is over the limit"));
}

TEST(Image, HalvingAverages) {
    Image image{{2, 1}, {0, 0, 0}};
    image.at(1, 0) = {100, 200, 50};
    EXPECT_EQ(image.halved(), (Image{{1, 1}, {50, 100, 25}}));
}

TEST(Font, HasLatinGreekAndCyrillic) {
    const Font font = Font::standard();
    for (const char32_t letter : std::u32string_view{U"AéßΩЖ"}) EXPECT_NE(font.glyph(letter), 0);
    EXPECT_EQ(font.glyph(U'金'), 0);
    EXPECT_EQ(font.width(""), 0);
    EXPECT_TRUE(failsWith(Font::decode(asBytes("hello"), "a.ttf"), "a.ttf: not a TrueType font"));
    EXPECT_TRUE(failsWith(Font::decode(Bytes{0, 1, 0, 0, 0, 9}, "a.ttf"), "cut short"));
}

TEST(Font, KernsWhereTheFontSaysTo) {
    const Result<Bytes> bytes = readFile("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    if (!bytes) GTEST_SKIP() << "DejaVu Sans is not installed";
    const Font font = must(Font::decode(*bytes, "DejaVuSans.ttf"));
    EXPECT_LT(font.width("AV"), font.width("A") + font.width("V"));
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

int peakOf(const Sound& sound, std::ptrdiff_t from = 0) {
    return *std::max_element(sound.samples.begin() + from, sound.samples.end());
}

TEST(Synth, AToneStartsAndEndsInSilence) {
    for (const Wave wave : {Wave::sine, Wave::square, Wave::saw, Wave::noise}) {
        const Sound sound =
            synthesize({{Tone{.wave = wave, .fromHertz = wave == Wave::noise ? 8000.f : 440.f, .seconds = 1}}});
        EXPECT_EQ(sound.frames(), 44100);
        EXPECT_EQ(sound.samples.front(), 0);
        EXPECT_EQ(sound.samples.back(), 0);
        EXPECT_NEAR(peakOf(sound), 16384, 2000);
    }
}

TEST(Synth, TheFilterQuietensHighTonesAndTheEchoRepeats) {
    EXPECT_GT(peakOf(synthesize({{Tone{.fromHertz = 200, .lowPassHertz = 1000}}})), 14000);
    EXPECT_LT(peakOf(synthesize({{Tone{.fromHertz = 8000, .lowPassHertz = 1000}}})), 500);
    const Sound echoed = synthesize({{Tone{.seconds = 0.05f, .echoSeconds = 0.1f, .echoGain = 0.5f}}});
    EXPECT_NEAR(peakOf(echoed, 4000), peakOf(echoed) / 2.0, 2);
}

} // namespace
} // namespace orrery::test
