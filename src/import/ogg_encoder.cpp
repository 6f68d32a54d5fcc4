#include <orrery/import/ogg_encoder.hpp>

#include <vorbis/vorbisenc.h>

#include <algorithm>

namespace orrery {
namespace {

class Encoder {
public:
    explicit Encoder(vorbis_info& info) {
        vorbis_analysis_init(&state_, &info);
        vorbis_block_init(&state_, &block_);
        ogg_stream_init(&stream_, 1); // a fixed serial number, so that the same sound gives the same file

        vorbis_comment comment;
        vorbis_comment_init(&comment);
        std::array<ogg_packet, 3> headers{};
        vorbis_analysis_headerout(&state_, &comment, headers.data(), &headers[1], &headers[2]);
        for (ogg_packet& header : headers) ogg_stream_packetin(&stream_, &header);
        takePages(ogg_stream_flush); // the sound must start on a new page
        vorbis_comment_clear(&comment);
    }

    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;

    ~Encoder() {
        ogg_stream_clear(&stream_);
        vorbis_block_clear(&block_);
        vorbis_dsp_clear(&state_);
    }

    /// No samples end the stream.
    void add(std::span<const std::int16_t> samples, std::size_t channels) {
        const auto frames = static_cast<int>(samples.size() / channels);
        float** buffers = vorbis_analysis_buffer(&state_, frames);
        for (std::size_t i = 0; i < samples.size(); ++i)
            buffers[i % channels][i / channels] = static_cast<float>(samples[i]) / 32768;
        vorbis_analysis_wrote(&state_, frames);
        while (vorbis_analysis_blockout(&state_, &block_) == 1) {
            vorbis_analysis(&block_, nullptr);
            vorbis_bitrate_addblock(&block_);
            for (ogg_packet packet; vorbis_bitrate_flushpacket(&state_, &packet) == 1;)
                ogg_stream_packetin(&stream_, &packet);
        }
        takePages(ogg_stream_pageout);
    }

    Bytes bytes;

private:
    void takePages(int (*next)(ogg_stream_state*, ogg_page*)) {
        for (ogg_page page; next(&stream_, &page) != 0;) {
            bytes.insert(bytes.end(), page.header, page.header + page.header_len);
            bytes.insert(bytes.end(), page.body, page.body + page.body_len);
        }
    }

    vorbis_dsp_state state_{};
    vorbis_block block_{};
    ogg_stream_state stream_{};
};

} // namespace

Result<Bytes> encodeOgg(const Sound& sound, int quality) {
    vorbis_info info;
    vorbis_info_init(&info);
    if (vorbis_encode_init_vbr(&info, sound.channels, sound.sampleRate, static_cast<float>(quality) / 10) != 0)
        return fail("Vorbis cannot hold ", sound.channels, " channels at ", sound.sampleRate, " Hz");

    Bytes bytes;
    {
        Encoder encoder{info};
        std::span<const std::int16_t> left = sound.samples;
        for (bool ended = false; !ended;) {
            const std::span<const std::int16_t> piece = left.first(std::min<std::size_t>(left.size(), 8192));
            encoder.add(piece, static_cast<std::size_t>(sound.channels));
            left = left.subspan(piece.size());
            ended = piece.empty();
        }
        bytes = std::move(encoder.bytes);
    }
    vorbis_info_clear(&info);
    return bytes;
}

} // namespace orrery
