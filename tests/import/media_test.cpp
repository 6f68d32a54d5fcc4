// Sounds, images and fonts.
#include "folder.hpp"

#include <orrery/assets/detail/music_stream.hpp>

#include <sndfile.h>

#include <algorithm>
#include <cmath>

namespace orrery::test {
namespace {

constexpr int rate = 48000;
constexpr std::size_t frames = 9600;

class Media : public AssetFolder {
protected:
    /// A tone, as loud in each channel as `levels` says.
    std::string tone(int format, const std::vector<float>& levels) const {
        SF_INFO info{};
        info.samplerate = rate;
        info.channels = static_cast<int>(levels.size());
        info.format = format;
        SNDFILE* file = sf_open(scratch.path("tone").c_str(), SFM_WRITE, &info);
        EXPECT_NE(file, nullptr) << sf_strerror(nullptr);
        std::vector<float> samples;
        for (std::size_t i = 0; i < frames; ++i) {
            for (const float level : levels) samples.push_back(level * std::sin(static_cast<float>(i) * 0.05f));
        }
        sf_writef_float(file, samples.data(), frames);
        sf_close(file);
        return readText(scratch.path("tone"));
    }
};

/// The height of a tone in one channel, from the power of its middle.
float levelOf(const Sound& sound, std::size_t channel) {
    double sum = 0;
    for (std::size_t i = 3000; i < 8000; ++i)
        sum += std::pow(sound.samples.at(i * static_cast<std::size_t>(sound.channels) + channel) / 32768.0, 2);
    return static_cast<float>(std::sqrt(sum / 2500));
}

TEST_F(Media, EveryCommonEncodingGivesTheSameTone) {
    const std::vector<std::pair<const char*, int>> formats{
        {"a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_U8},    {"a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG},
        {"a.wav", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24},  {"a.WAV", SF_FORMAT_RF64 | SF_FORMAT_PCM_32},
        {"a.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT},     {"a.wav", SF_FORMAT_WAV | SF_FORMAT_DOUBLE},
        {"a.wav", SF_FORMAT_WAV | SF_FORMAT_ULAW},      {"a.wav", SF_FORMAT_WAV | SF_FORMAT_ALAW},
        {"a.wav", SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM}, {"a.wav", SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM},
        {"a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},  {"a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III},
        {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},    {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_OPUS},
        {"a.aiff", SF_FORMAT_AIFF | SF_FORMAT_PCM_16}};
    for (const auto& [name, format] : formats) {
        SCOPED_TRACE(toHex(static_cast<std::uint64_t>(format)));
        const Sound& sound = load(assets.sounds, name, tone(format, {0.6f, 0.2f}));
        ASSERT_EQ(sound.channels, 2);
        EXPECT_EQ(sound.sampleRate, rate);
        EXPECT_GE(sound.frames(), frames);
        EXPECT_NEAR(levelOf(sound, 0), 0.6f, 0.03f);
        EXPECT_NEAR(levelOf(sound, 1), 0.2f, 0.03f);
    }
}

TEST_F(Media, SixteenBitSamplesAreUnchanged) {
    const Sound sound{22050, 1, {0, 1, -1, 32767, -32768, 12345}};
    EXPECT_EQ(load(assets.sounds, "a.wav", asText(encodeWav(sound))).samples, sound.samples);
}

TEST_F(Media, SurroundSoundIsMixedDownToItsOwnSidesAndDoesNotClip) {
    const auto sides = [&](const char* name, int format, const std::vector<float>& levels) {
        const Sound& sound = load(assets.sounds, name, tone(format, levels));
        return Vec3{levelOf(sound, 0), levelOf(sound, 1), sound.channels};
    };
    for (const int wav : {SF_FORMAT_WAV | SF_FORMAT_FLOAT, SF_FORMAT_WAVEX | SF_FORMAT_FLOAT}) {
        EXPECT_TRUE(near(sides("a.wav", wav, {1, 1, 1, 1, 1, 1}), {1, 1, 2}, 0.02f));
        EXPECT_TRUE(near(sides("a.wav", wav, {0, 0, 1, 0, 0, 0}), {0.29f, 0.29f, 2}, 0.02f));
        EXPECT_TRUE(near(sides("a.wav", wav, {0, 0, 0, 0, 0, 1}), {0, 0.29f, 2}, 0.02f));
    }
    EXPECT_TRUE(near(sides("a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, {0, 0, 0.8f, 0, 0, 0}), {0, 0.33f, 2}, 0.03f));
}

TEST_F(Media, MusicInAnyFormatCanBeStreamed) {
    const std::string file = tone(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, {0.5f});
    detail::MusicStream stream;
    must(stream.open(load(assets.music, "music/theme.flac", file)));
    Sound heard{rate, 1, std::vector<std::int16_t>(frames + 10)};
    EXPECT_EQ(stream.read(heard.samples, false), frames);
    EXPECT_NEAR(levelOf(heard, 0), 0.5f, 0.03f);
    EXPECT_EQ(must(convert("music/theme.flac", file)).files.at(0).bytes, converted.files.at(0).bytes);
}

TEST_F(Media, ASoundThatIsCutShortIsAnError) {
    for (const auto& [name, format] : {std::pair{"a.wav", SF_FORMAT_WAV}, std::pair{"a.flac", SF_FORMAT_FLAC}}) {
        const std::string file = tone(format | SF_FORMAT_PCM_16, {0.5f});
        EXPECT_TRUE(failsWith(convert(name, file.substr(0, file.size() * 2 / 3)), "cut short"));
    }
    EXPECT_TRUE(failsWith(convert("a.mp3", "Some words, and no sound."), "a.mp3: not a sound"));
}

TEST_F(Media, ASoundThatSaysItIsOverTheLimitIsNotDecoded) {
    std::string flac = tone(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, {0.5f, 0.5f});
    flac[22] = 4; // adds 2^26 to the number of its frames
    EXPECT_TRUE(failsWith(convert("a.flac", flac), "a.flac: it is over the limit of 125829120 samples"));
}

TEST_F(Media, AnHdrImageKeepsItsDarkLightAndEasesItsBright) {
    // A quarter, 2 and 64, in red.
    const std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 3\n" +
                             std::string{'\x80', 0, 0, '\x7f', '\x80', 0, 0, '\x82', '\x80', 0, 0, '\x87'};
    const Image& image = load(assets.images, "a.hdr", file);
    EXPECT_EQ(image.at(0, 0), Pixel::of({0.25f, 0, 0}));
    EXPECT_GT(image.at(1, 0).r, 220);
    EXPECT_GT(image.at(2, 0).r, image.at(1, 0).r + 5);
    EXPECT_GT(load(assets.skies, "skies/noon.hdr", file).faces[0].at(0, 0).r, 100);
    EXPECT_TRUE(failsWith(convert("a.hdr", file.substr(0, file.size() - 4)), "cut short"));
}

TEST_F(Media, APcxImageHasRunsAndAPalette) {
    std::string file{10, 5, 1, 8, 0, 0, 0, 0, 2, 0, 1, 0}; // 3 by 2
    file.resize(128);
    file[65] = 1;
    file[66] = 4;
    const std::string palette = std::string{12, '\xff', 0, 0, 0, 0, '\xff'} + std::string(762, '\0');
    const Image& image = load(assets.images, "a.pcx", file + std::string{'\xc4', 0, 0, 1, '\xc2', 0} + palette);
    ASSERT_EQ(image.size(), Int2(3, 2));
    EXPECT_EQ(std::count(image.pixels().begin(), image.pixels().end(), redPixel), 5);
    EXPECT_EQ(image.at(1, 1), bluePixel);
    EXPECT_TRUE(failsWith(convert("a.pcx", file + "\xc4" + palette), "cut short"));
}

TEST_F(Media, ATgaImageBecomesAPngUnlessItIsCutShort) {
    const std::string file{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 24, 0, 0, 0, '\xff', '\xff', 0, 0};
    EXPECT_EQ(load(assets.images, "a.tga", file).at(1, 0), bluePixel);
    EXPECT_EQ(converted.files.at(0).name, "a.png");
    EXPECT_TRUE(failsWith(convert("a.tga", file.substr(0, file.size() - 3)), "a.tga: the file is cut short"));
}

TEST_F(Media, ABitmapFontsPagesAreFoundAndItsKerningIsKept) {
    const std::string file = "common lineHeight=12 base=9\npage id=0 file=\"D:\\fonts\\PAGE.png\"\n"
                             "char id=65 width=4 height=4 xadvance=10\nkerning first=65 second=65 amount=-5\n";
    EXPECT_TRUE(failsWith(convert("fonts/a.fnt", file), "a.fnt: its page D:\\fonts\\PAGE.png is missing"));
    write("fonts/page.png", png({8, 8}));
    const Font& font = load(assets.fonts, "fonts/a.fnt", file);
    EXPECT_EQ(font.glyphs(), 1);
    EXPECT_FLOAT_EQ(font.width("AA"), 1.5f);
}

} // namespace
} // namespace orrery::test
