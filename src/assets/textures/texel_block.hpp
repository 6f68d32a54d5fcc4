// What all the block encoders share: 4x4 texels in SIMD vectors, and a writer of bits.
#pragma once

#include <orrery/assets/image.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace orrery::blocks {

/// A row of four texels of one channel, or the four channels of one colour. GCC and Clang compile its operators to
/// SSE, NEON or WebAssembly's SIMD.
using Float4 = float __attribute__((vector_size(16)));

/// One number for each texel of a block, in rows.
using Rows = std::array<Float4, 4>;

inline Float4 splat(float value) {
    return Float4{value, value, value, value};
}
inline Float4 lesser(Float4 a, Float4 b) {
    return a < b ? a : b;
}
inline Float4 greater(Float4 a, Float4 b) {
    return a > b ? a : b;
}
inline Float4 clamped(Float4 value, float most) {
    return lesser(greater(value, splat(0)), splat(most));
}
inline float sum(Float4 value) {
    return (value[0] + value[2]) + (value[1] + value[3]);
}

/// To the nearest whole number. Floats of this size have no bits for a fraction, and SSE2 has no instruction to round.
inline Float4 rounded(Float4 value) {
    constexpr float whole = 3 << 22;
    return (value + whole) - whole;
}

inline float least(const Rows& rows) {
    const Float4 four = lesser(lesser(rows[0], rows[1]), lesser(rows[2], rows[3]));
    return std::min({four[0], four[1], four[2], four[3]});
}
inline float most(const Rows& rows) {
    const Float4 four = greater(greater(rows[0], rows[1]), greater(rows[2], rows[3]));
    return std::max({four[0], four[1], four[2], four[3]});
}

inline unsigned wholeOf(float value) {
    return static_cast<unsigned>(static_cast<int>(value));
}

/// The texels are numbered along each row in turn.
inline unsigned wholeAt(const Rows& rows, std::size_t texel) {
    return wholeOf(rows[texel / 4][texel % 4]);
}

/// Widens numbers of 4 to 8 bits to 8, by repeating their high bits, as every format does. `levels` is 2 to
/// the power of the number of bits.
inline Float4 widened(Float4 codes, Float4 levels) {
    const Float4 high = codes * (256 / levels);
    return high + rounded(high / levels - 0.499f); // the second is rounded down
}

using BlockPixels = std::array<Pixel, 16>;

/// Values are from 0 to 255.
struct TexelBlock {
    explicit TexelBlock(const BlockPixels& source);

    BlockPixels pixels;
    std::array<Rows, 4> channels;
    Float4 mean;
    std::array<Float4, 4> scatter; ///< the covariance matrix of the channels, times the number of texels

    Float4 variances() const { return Float4{scatter[0][0], scatter[1][1], scatter[2][2], scatter[3][3]}; }
    bool isFlat() const { return sum(variances()) == 0; }
    bool isOpaque() const { return mean[3] == 255; }
};

/// Up to 128 bits, written from the lowest up.
struct BlockBits {
    std::array<std::uint64_t, 2> words{};
    unsigned count = 0;

    void put(std::uint64_t value, unsigned bits) {
        words[count / 64] |= value << count % 64;
        if (count < 64 && count + bits > 64) words[1] |= value >> (64 - count);
        count += bits;
    }
};

struct EncodedBlock {
    std::array<std::uint64_t, 2> words{}; ///< little-endian; a format of 8 bytes has only the first
    float error = 0;                      ///< the sum of the squared errors of the channels that the format keeps
};

/// A sum of squared errors that is too small to try another mode for: under one step of 255 in each channel.
inline constexpr float negligibleError = 24;

inline EncodedBlock joinedHalves(const EncodedBlock& first, const EncodedBlock& second) {
    return {{first.words[0], second.words[0]}, first.error + second.error};
}

EncodedBlock encodeBc1(const TexelBlock& block);
EncodedBlock encodeBc3(const TexelBlock& block);
EncodedBlock encodeBc5(const TexelBlock& block);
EncodedBlock encodeBc7(const TexelBlock& block);
EncodedBlock encodeEtc2Rgb(const TexelBlock& block);
EncodedBlock encodeEtc2Rgba(const TexelBlock& block);
EncodedBlock encodeEacRg(const TexelBlock& block);
EncodedBlock encodeAstc(const TexelBlock& block);

} // namespace orrery::blocks
