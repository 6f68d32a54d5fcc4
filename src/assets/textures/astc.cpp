// ASTC with blocks of 4x4, as the Khronos Data Format Specification gives it. Each block has one partition and a full
// grid of weights, in one plane or two. The range of its endpoints is not stored: it is the greatest that fits in the
// bits that the weights leave.
#include "line_fit.hpp"

#include <cstdlib>

namespace orrery::blocks {
namespace {

/// Endpoints of `base` times 2 to the power of `bits` values. The base is 1, 3 (a trit) or 5 (a quint).
class AstcRange {
public:
    /// `factor` is the specification's C, and its B has the value's upper bits at both ends of nine.
    AstcRange(unsigned base, unsigned bits, unsigned factor) : base_(base), bits_(bits) {
        std::array<int, 256> misses{};
        misses.fill(256);
        for (unsigned code = 0; code < base << bits; ++code) {
            const unsigned value = base == 1 ? code : unquantized(code, factor);
            for (std::size_t wanted = 0; wanted < 256; ++wanted) {
                const int miss = std::abs(static_cast<int>(value) - static_cast<int>(wanted));
                if (miss >= misses[wanted]) continue;
                misses[wanted] = miss;
                codes_[wanted] = static_cast<std::uint8_t>(code);
                values_[wanted] = static_cast<std::uint8_t>(value);
            }
        }
    }

    Float4 nearest(Float4 ideal) const {
        const Float4 whole = rounded(ideal);
        const auto at = [&](int lane) { return static_cast<float>(values_[wholeOf(whole[lane])]); };
        return Float4{at(0), at(1), at(2), at(3)};
    }

    /// Integer sequence encoding: five trits share 8 bits and three quints 7, which are dealt out between the values.
    void put(BlockBits& out, std::span<const unsigned> values) const {
        constexpr std::array<unsigned, 5> tritShares{2, 2, 1, 2, 1};
        constexpr std::array<unsigned, 5> quintShares{3, 2, 2};
        const std::size_t group = base_ == 3 ? 5 : 3;
        for (std::size_t first = 0; first < values.size(); first += group) {
            const std::size_t count = std::min(group, values.size() - first);
            std::array<unsigned, 5> digits{};
            for (std::size_t i = 0; i < count; ++i) digits[i] = unsigned{codes_[values[first + i]]} >> bits_;
            unsigned packed = base_ == 3 ? packedTrits(digits) : packedQuints(digits);
            for (std::size_t i = 0; i < count; ++i) {
                out.put(codes_[values[first + i]] & ((1u << bits_) - 1), bits_);
                if (base_ == 1) continue;
                const unsigned share = (base_ == 3 ? tritShares : quintShares)[i];
                out.put(packed & ((1u << share) - 1), share);
                packed >>= share;
            }
        }
    }

private:
    unsigned unquantized(unsigned code, unsigned factor) const {
        const unsigned upper = (code & ((1u << bits_) - 1)) >> 1;
        const unsigned spread = upper << (10 - bits_) | upper >> (2 * bits_ - (base_ == 3 ? 8 : 7));
        const unsigned flip = code % 2 * 511;
        return (flip & 128) | (((code >> bits_) * factor + spread) ^ flip) >> 2;
    }

    static unsigned packedTrits(const std::array<unsigned, 5>& t) {
        unsigned three = t[2] << 4 | t[1] << 2 | t[0];
        if (t[2] == 2) three = t[1] == 2 ? 12 | t[0] : t[1] << 4 | t[0] << 2 | 3;
        if (t[4] != 2) return t[4] << 7 | t[3] << 5 | three;
        return t[3] == 2 ? three >> 2 << 5 | 28 | (three & 3) : t[3] << 7 | 96 | three;
    }

    static unsigned packedQuints(const std::array<unsigned, 5>& q) {
        if (q[0] == 4 && q[1] == 4) return 6 | (q[2] == 4 ? 1 : q[2] << 3);
        const unsigned two = q[1] == 4 ? q[0] << 3 | 5 : q[1] << 3 | q[0];
        return q[2] == 4 ? (~two & 6) << 4 | (two & 25) | 6 : q[2] << 5 | two;
    }

    unsigned base_;
    unsigned bits_;
    std::array<std::uint8_t, 256> codes_{};  ///< of the value that is nearest to each
    std::array<std::uint8_t, 256> values_{}; ///< that the nearest code stands for
};

/// The colour endpoint modes that store their values directly.
enum class AstcEndpoints : std::uint8_t { luminance = 0, rgb = 8, rgba = 12 };

struct AstcMode {
    AstcEndpoints endpoints;
    unsigned weightBits;
    const AstcRange& range;
};

struct AstcModes {
    AstcRange of256{1, 8, 0};
    AstcRange of192{3, 6, 5};
    AstcRange of160{5, 5, 6};
    AstcRange of48{3, 4, 22};

    AstcMode grey{AstcEndpoints::luminance, 5, of256};
    AstcMode smooth{AstcEndpoints::rgb, 3, of256};
    AstcMode opaque{AstcEndpoints::rgb, 4, of192};
    AstcMode transparent{AstcEndpoints::rgba, 3, of192};
    AstcMode opaqueDual{AstcEndpoints::rgb, 2, of160};
    AstcMode transparentDual{AstcEndpoints::rgba, 2, of48};
};

struct AstcPlane {
    Endpoints ends;
    LineIndices line;
};

AstcPlane fitAstcPlane(const TexelBlock& block, const AstcMode& mode, ChannelMask mask, Float4 axis) {
    const Endpoints ideal = fitEndpoints(block, mask, axis, 1u << mode.weightBits);
    const Endpoints ends{mode.range.nearest(ideal.low), mode.range.nearest(ideal.high)};
    return {ends, assignIndices(block, mask, ends, 1u << mode.weightBits)};
}

std::uint64_t reversedBits(std::uint64_t word) {
    word = (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    word = (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(word);
}

/// A second plane is of the channel `scalar`.
EncodedBlock packAstc(const AstcMode& mode, std::span<const AstcPlane> planes, std::size_t scalar = 0) {
    const bool dual = planes.size() == 2;
    Endpoints ends{};
    float error = 0;
    for (const AstcPlane& plane : planes) {
        ends = {ends.low + plane.ends.low, ends.high + plane.ends.high};
        error += plane.line.error;
    }
    // A brighter first endpoint would ask the decoder for blue contraction.
    const bool turned = sum((ends.low - ends.high) * Float4{1, 1, 1, 0}) > 0;
    if (turned) std::swap(ends.low, ends.high);

    constexpr unsigned gridOf4x4 = 2 << 5;
    const unsigned weightRange = (mode.weightBits % 2 == 1 ? 0x13u : 0x02u) | (mode.weightBits > 3 ? 1u << 9 : 0u);
    BlockBits bits;
    bits.put(gridOf4x4 | weightRange | (dual ? 1u << 10 : 0u), 13); // and then no further partition
    bits.put(static_cast<unsigned>(mode.endpoints), 4);
    std::array<unsigned, 8> values{};
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = wholeOf((i % 2 == 0 ? ends.low : ends.high)[i / 2]);
    mode.range.put(bits, std::span{values}.first(static_cast<std::size_t>(mode.endpoints) / 2 + 2));
    if (dual) bits.words[0] |= std::uint64_t{scalar} << 62; // just below the 64 bits of weights

    BlockBits weights; // which are stored from the highest bit down
    const unsigned inversion = turned ? (1u << mode.weightBits) - 1 : 0;
    for (std::size_t row = 0; row < 16; row += 4) {
        std::uint64_t four = 0;
        for (std::size_t texel = row + 4; texel-- > row;) {
            if (dual) four = four << mode.weightBits | (wholeAt(planes[1].line.indices, texel) ^ inversion);
            four = four << mode.weightBits | (wholeAt(planes[0].line.indices, texel) ^ inversion);
        }
        weights.put(four, mode.weightBits * (dual ? 8 : 4));
    }
    return {{bits.words[0] | reversedBits(weights.words[1]), bits.words[1] | reversedBits(weights.words[0])}, error};
}

/// A void-extent block, which has one colour at 16 bits a channel.
EncodedBlock encodeFlatAstc(const TexelBlock& block) {
    constexpr std::uint64_t withNoExtent = 0xfffffffffffffdfc;
    std::uint64_t color = 0;
    for (int channel = 4; channel-- > 0;) color = color << 16 | std::uint64_t{wholeOf(block.mean[channel])} * 257;
    return {{withNoExtent, color}, 0};
}

const AstcMode& singlePlaneMode(const TexelBlock& block, const AstcModes& modes) {
    // Below this sum of squared deviations, eight points are under two steps apart, and exact ends matter more.
    constexpr float smoothScatter = 16 * 3 * 12;
    if (!block.isOpaque()) return modes.transparent;
    const auto isGrey = [](Pixel pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; };
    if (std::all_of(block.pixels.begin(), block.pixels.end(), isGrey)) return modes.grey;
    return sum(block.variances()) < smoothScatter ? modes.smooth : modes.opaque;
}

} // namespace

EncodedBlock encodeAstc(const TexelBlock& block) {
    static const AstcModes modes;
    if (block.isFlat()) return encodeFlatAstc(block);
    const Float4 axis = principalAxis(block, allChannels);
    const AstcMode& single = singlePlaneMode(block, modes);
    const AstcPlane whole = fitAstcPlane(block, single, allChannels, axis);

    if (whole.line.error > negligibleError && single.endpoints != AstcEndpoints::luminance) {
        const AstcMode& dual = block.isOpaque() ? modes.opaqueDual : modes.transparentDual;
        const std::size_t scalar = mostIndependentChannel(block, axis);
        const ChannelMask one = onlyChannel(scalar);
        const ChannelMask rest = allChannels - one;
        const std::array planes{fitAstcPlane(block, dual, rest, principalAxis(block, rest)),
                                fitAstcPlane(block, dual, one, one)};
        if (planes[0].line.error + planes[1].line.error < whole.line.error) return packAstc(dual, planes, scalar);
    }
    return packAstc(single, {&whole, 1});
}

} // namespace orrery::blocks
