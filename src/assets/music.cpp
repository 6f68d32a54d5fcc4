#include <orrery/assets/detail/music_stream.hpp>

#include <orrery/core/files.hpp>

#include <cerrno>
#include <system_error>

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

namespace orrery {

struct detail::MusicStream::Decoder {
    static constexpr int memoryBytes = 1 << 20; // libvorbis's files need about a quarter of it

    /// Left unwritten, so that it costs nothing until it is used.
    std::unique_ptr<std::array<char, memoryBytes>> memory{new std::array<char, memoryBytes>};
    std::unique_ptr<stb_vorbis, decltype(&stb_vorbis_close)> file{nullptr, stb_vorbis_close};
};

detail::MusicStream::MusicStream() : decoder_(std::make_unique<Decoder>()) {}

detail::MusicStream::~MusicStream() = default;

Result<> detail::MusicStream::open(const Music& music) {
    auto& file = decoder_->file;
    file.reset();
    if (music.bytes.size() > 1024 * mebibyte) return fail(music.path, ": larger than the limit of 1 GiB");
    const stb_vorbis_alloc memory{decoder_->memory->data(), Decoder::memoryBytes};
    int error = 0;
    file.reset(music.bytes.data() != nullptr
                   ? stb_vorbis_open_memory(music.bytes.data(), static_cast<int>(music.bytes.size()), &error, &memory)
                   : stb_vorbis_open_filename(music.path.c_str(), &error, &memory));
    if (error == VORBIS_file_open_failure)
        return fail("cannot read ", music.path, ": ", std::generic_category().message(errno));
    if (!file) return fail(music.path, ": not an Ogg Vorbis file, or a damaged one");

    const stb_vorbis_info info = stb_vorbis_get_info(file.get());
    sampleRate_ = static_cast<int>(std::min(info.sample_rate, 1u << 30));
    channels_ = info.channels;
    frames_ = stb_vorbis_stream_length_in_samples(file.get());
    if (channels_ <= 2 && sampleRate_ <= 768000) return {};
    file.reset();
    if (channels_ > 2) return fail(music.path, ": it has ", channels_, " channels, not 1 or 2");
    return fail(music.path, ": its sample rate is ", sampleRate_);
}

std::size_t detail::MusicStream::read(std::span<std::int16_t> samples, bool loop) {
    stb_vorbis* file = decoder_->file.get();
    const auto channels = static_cast<std::size_t>(channels_);
    std::size_t filled = 0;
    for (bool rewound = false; file != nullptr && filled + channels <= samples.size();) {
        const int room = static_cast<int>(std::min<std::size_t>(samples.size() - filled, 1 << 20));
        const int frames = stb_vorbis_get_samples_short_interleaved(file, channels_, &samples[filled], room);
        filled += static_cast<std::size_t>(frames) * channels;
        if (frames == 0 && (!loop || rewound)) break;
        rewound = frames == 0;
        if (rewound) stb_vorbis_seek_start(file);
    }
    return filled;
}

Result<Sound> decodeOgg(ByteSpan bytes, std::string_view name) {
    detail::MusicStream stream;
    if (const Result<> opened = stream.open({std::string{name}, bytes.empty() ? asBytes("") : bytes}); !opened)
        return fail(opened.error());
    if (stream.frames() > 64 * mebibyte) return fail(name, ": too long for an effect; put it in a folder named music");
    Sound sound{stream.sampleRate(), stream.channels()};
    const std::size_t stated = stream.frames() * static_cast<std::size_t>(sound.channels);
    // It grows as it is decoded, so a false length allocates little.
    for (std::size_t filled = 0; filled < stated || stated == 0; filled = sound.samples.size()) {
        const std::size_t size = std::min(stated, std::max(8 * filled, mebibyte));
        sound.samples.resize(size);
        if (stated == 0 || stream.read(std::span{sound.samples}.subspan(filled), false) < size - filled)
            return fail(name, ": the file is cut short, or damaged");
    }
    return sound;
}

} // namespace orrery
