// BC1, BC3 and BC5, as the Khronos Data Format Specification gives them under S3TC and RGTC. stb_dxt encodes the
// colours. A single channel is a line of eight points, which is known as BC4.
#include "line_fit.hpp"

#include <stb_dxt.h>

#include <bit>

namespace orrery::blocks {
namespace {

Float4 colorOf565(std::uint64_t bits) {
    const auto field = [&](unsigned shift, unsigned mask) { return static_cast<float>(bits >> shift & mask); };
    return widened(Float4{field(11, 31), field(5, 63), field(0, 31), 0}, Float4{32, 64, 32, 32});
}

EncodedBlock encodeBc4(const TexelBlock& block, std::size_t channel) {
    const ChannelMask mask = onlyChannel(channel);
    const Endpoints ideal = fitEndpoints(block, mask, mask, 8);
    const Endpoints ends{rounded(ideal.low), rounded(ideal.high)};
    const LineIndices line = assignIndices(block, mask, ends, 8);

    // The greater end comes first, which chooses eight points. The two ends have the first codes.
    constexpr std::array<std::uint8_t, 8> codes{1, 7, 6, 5, 4, 3, 2, 0};
    std::uint64_t word = 0;
    for (std::size_t texel = 16; texel-- > 0;) word = word << 3 | codes[wholeAt(line.indices, texel)];
    return {{word << 16 | wholeOf(ends.low[channel]) << 8 | wholeOf(ends.high[channel]), 0}, line.error};
}

} // namespace

EncodedBlock encodeBc1(const TexelBlock& block) {
    BlockPixels opaque = block.pixels;
    for (Pixel& pixel : opaque) pixel.a = 255; // stb_dxt needs one alpha throughout
    std::array<std::uint8_t, 8> bytes{};
    stb_compress_dxt_block(bytes.data(), &opaque[0].r, 0, STB_DXT_HIGHQUAL);
    const auto word = std::bit_cast<std::uint64_t>(bytes);

    const Float4 first = colorOf565(word);
    const Float4 second = colorOf565(word >> 16);
    const std::array palette{first, second, rounded((2 * first + second) / 3), rounded((first + 2 * second) / 3)};
    Float4 errors{};
    for (std::size_t texel = 0; texel < 16; ++texel) {
        const Pixel pixel = block.pixels[texel];
        const Float4 miss =
            palette[word >> (32 + 2 * texel) & 3] -
            Float4{static_cast<float>(pixel.r), static_cast<float>(pixel.g), static_cast<float>(pixel.b), 0};
        errors += miss * miss;
    }
    return {{word, 0}, sum(errors)};
}

EncodedBlock encodeBc3(const TexelBlock& block) {
    return joinedHalves(encodeBc4(block, 3), encodeBc1(block));
}

EncodedBlock encodeBc5(const TexelBlock& block) {
    return joinedHalves(encodeBc4(block, 0), encodeBc4(block, 1));
}

} // namespace orrery::blocks
