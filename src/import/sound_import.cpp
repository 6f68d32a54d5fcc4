// Effects become 16-bit WAV, and music Ogg Vorbis, which can be streamed. Vorbis that a game can play stays as it is.
#include "conversion.hpp"

#include <orrery/assets/detail/music_stream.hpp>
#include <orrery/core/math.hpp>
#include <orrery/import/ogg_encoder.hpp>

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t maxSamples = 120 * mebibyte; // which as WAV is within a file's limit
constexpr int musicQuality = 5;

/// Bytes, as libsndfile reads a file.
struct MemoryFile {
    ByteSpan bytes;
    sf_count_t position = 0;

    static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
    static sf_count_t length(void* self) { return std::ssize(of(self).bytes); }
    static sf_count_t tell(void* self) { return of(self).position; }

    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        if (whence == SEEK_CUR) offset += tell(self);
        if (whence == SEEK_END) offset += length(self);
        return of(self).position = std::max<sf_count_t>(offset, 0);
    }

    static sf_count_t read(void* out, sf_count_t count, void* self) {
        count = std::min(count, length(self) - tell(self));
        if (count <= 0) return 0;
        std::copy_n(of(self).bytes.begin() + tell(self), count, static_cast<std::uint8_t*>(out));
        of(self).position += count;
        return count;
    }
};

/// A letter for each channel: L, R or C at the front, l, r or c elsewhere, and - for the subwoofer.
std::string speakersOf(SNDFILE* file, const SF_INFO& info) {
    const auto count = static_cast<std::size_t>(info.channels);
    if (count <= 2) return count == 1 ? "L" : "LR";
    std::string speakers;
    if (std::vector<int> map(count);
        sf_command(file, SFC_GET_CHANNEL_MAP_INFO, map.data(), info.channels * int{sizeof(int)}) == SF_TRUE) {
        for (const int channel : map) {
            switch (channel) {
            case SF_CHANNEL_MAP_LEFT:
            case SF_CHANNEL_MAP_FRONT_LEFT: speakers += 'L'; break;
            case SF_CHANNEL_MAP_RIGHT:
            case SF_CHANNEL_MAP_FRONT_RIGHT: speakers += 'R'; break;
            case SF_CHANNEL_MAP_REAR_LEFT:
            case SF_CHANNEL_MAP_SIDE_LEFT: speakers += 'l'; break;
            case SF_CHANNEL_MAP_REAR_RIGHT:
            case SF_CHANNEL_MAP_SIDE_RIGHT: speakers += 'r'; break;
            case SF_CHANNEL_MAP_LFE: speakers += '-'; break;
            default: speakers += 'C';
            }
        }
        return speakers;
    }
    constexpr std::array wavOrder{"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-clr", "LRC-lrlr"};
    constexpr std::array oggOrder{"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"};
    speakers = ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG ? oggOrder
                                                                    : wavOrder)[std::min<std::size_t>(count, 8) - 3];
    speakers.resize(count, 'c');
    return speakers;
}

/// How much of each channel goes to the left and to the right. Each side adds up to 1, so nothing clips.
std::vector<Vec2> gainsOf(std::string_view speakers) {
    constexpr float half = 0.7071f; // of the power
    constexpr std::string_view letters = "LRClrc-";
    constexpr std::array<Vec2, 7> shares{{{1, 0}, {0, 1}, {half, half}, {half, 0}, {0, half}, {0.5f, 0.5f}, {0, 0}}};
    std::vector<Vec2> gains;
    Vec2 sum{0};
    for (const char speaker : speakers) sum += gains.emplace_back(shares[letters.find(speaker)]);
    for (Vec2& gain : gains) gain /= glm::max(sum, 1.f);
    return gains;
}

std::int16_t quantized(float sample) {
    return static_cast<std::int16_t>(std::isnan(sample) ? 0
                                                        : std::clamp(std::round(sample * 32768), -32768.f, 32767.f));
}

/// libsndfile takes what there is of a WAV file without a word. Those written to a pipe state a huge size.
bool isCutWav(ByteSpan bytes) {
    ByteReader reader{bytes};
    const bool isRiff = asText(reader.raw(4)) == "RIFF";
    const auto stated = reader.fixed<std::uint32_t>();
    return isRiff && stated < 0x7fff0000 && stated > bytes.size() + 64;
}

Result<Sound> decodeSound(ByteSpan bytes) {
    if (isCutWav(bytes)) return fail("the file is cut short");
    MemoryFile memory{bytes};
    SF_VIRTUAL_IO io{MemoryFile::length, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, decltype(&sf_close)> file{sf_open_virtual(&io, SFM_READ, &info, &memory), sf_close};
    if (!file) return fail("not a sound that can be read (", sf_strerror(nullptr), ")");

    const std::vector<Vec2> gains = gainsOf(speakersOf(file.get(), info));
    Sound sound{info.samplerate, std::min(info.channels, 2)};
    const auto tooLong = [] { return fail("it is over the limit of ", maxSamples, " samples"); };
    if (info.frames != SF_COUNT_MAX && info.frames > sf_count_t{maxSamples} / sound.channels) return tooLong();
    constexpr sf_count_t blockFrames = 4096;
    std::vector<float> block(blockFrames * gains.size());
    for (sf_count_t frames = 0; (frames = sf_readf_float(file.get(), block.data(), blockFrames)) > 0;) {
        for (std::size_t frame = 0; std::cmp_less(frame, frames); ++frame) {
            Vec2 mixed{0};
            for (std::size_t i = 0; i < gains.size(); ++i) mixed += gains[i] * block[frame * gains.size() + i];
            for (int side = 0; side < sound.channels; ++side) sound.samples.push_back(quantized(mixed[side]));
        }
        if (sound.samples.size() > maxSamples) return tooLong();
    }
    // An MP3 file's length is a guess.
    const bool isStated = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && info.frames != SF_COUNT_MAX;
    if (isStated && std::cmp_less(sound.frames(), info.frames))
        return fail("it is cut short or damaged after ", sound.frames(), " of its ", info.frames, " frames");
    return sound;
}

} // namespace

Result<> importSound(Conversion& conversion, ByteSpan bytes) {
    if (asText(bytes).starts_with("OggS") && detail::MusicStream{}.open({conversion.name(), bytes})) {
        conversion.finish(".ogg", bytes);
        return {};
    }
    const Result<Sound> sound = decodeSound(bytes);
    if (!sound) return fail(conversion.label(), ": ", sound.error().message);
    const bool isMusic = kindOfAsset(conversion.name()) == AssetKind::music;
    const Result<Bytes> file = isMusic ? encodeOgg(*sound, musicQuality) : encodeWav(*sound);
    if (!file) return fail(conversion.label(), ": ", file.error().message);
    conversion.finish(isMusic ? ".ogg" : ".wav", *file);
    return {};
}

} // namespace orrery
