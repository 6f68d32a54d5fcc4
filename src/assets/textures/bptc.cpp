// BC7, as the Khronos Data Format Specification gives it under BPTC. Only the three modes with one subset are tried:
// mode 6 has a line through all four channels, and modes 5 and 4 give one channel a second plane. The other five
// partition the block, and searching their partitions is what makes an offline encoder slow.
#include "line_fit.hpp"

namespace orrery::blocks {
namespace {

/// One plane as it is stored.
struct BptcPlane {
    Endpoints codes;
    LineIndices line;
    unsigned indexBits;

    /// The first texel's index has no high bit, so the line is turned round where it would need one.
    void anchor() {
        const auto last = static_cast<float>((1u << indexBits) - 1);
        if (line.indices[0][0] < last / 2) return;
        std::swap(codes.low, codes.high);
        for (Float4& row : line.indices) row = last - row;
    }

    void putEndpoints(BlockBits& bits, std::size_t channel, unsigned width, unsigned dropped = 0) const {
        bits.put(wholeOf(codes.low[channel]) >> dropped | wholeOf(codes.high[channel]) >> dropped << width, 2 * width);
    }

    void putIndices(BlockBits& bits) const {
        std::uint64_t all = 0;
        for (std::size_t texel = 15; texel > 0; --texel) all = all << indexBits | wholeAt(line.indices, texel);
        bits.put(all << (indexBits - 1) | wholeAt(line.indices, 0), 16 * indexBits - 1);
    }
};

/// The channels of an endpoint of mode 6 share their lowest bit. Alpha has its way where it is 0 or 255.
Float4 withSharedParity(Float4 end) {
    const Float4 even = clamped(rounded(end / 2), 127) * 2;
    const Float4 odd = clamped(rounded((end - 1) / 2), 127) * 2 + 1;
    if (end[3] > 254.5f) return odd;
    if (end[3] < 0.5f) return even;
    return sum((odd - end) * (odd - end)) < sum((even - end) * (even - end)) ? odd : even;
}

EncodedBlock encodeMode6(const TexelBlock& block, Float4 axis) {
    const Endpoints ideal = fitEndpoints(block, allChannels, axis, 16);
    const Endpoints ends{withSharedParity(ideal.low), withSharedParity(ideal.high)};
    BptcPlane plane{ends, assignIndices(block, allChannels, ends, 16), 4};
    plane.anchor();

    BlockBits bits;
    bits.put(1 << 6, 7);
    for (std::size_t channel = 0; channel < 4; ++channel) plane.putEndpoints(bits, channel, 7, 1);
    bits.put(wholeOf(plane.codes.low[0]) % 2 | wholeOf(plane.codes.high[0]) % 2 << 1, 2);
    plane.putIndices(bits);
    return {bits.words, plane.line.error};
}

/// A mode with two planes. The colour plane has three channels, and the scalar plane the fourth.
struct BptcDualMode {
    unsigned number;
    unsigned colorBits;
    unsigned scalarBits;
    unsigned colorIndexBits;
    unsigned scalarIndexBits;
};
constexpr BptcDualMode mode5{5, 7, 8, 2, 2};
constexpr BptcDualMode mode4FineColor{4, 5, 6, 3, 2};
constexpr BptcDualMode mode4FineScalar{4, 5, 6, 2, 3};

BptcPlane fitBptcPlane(const TexelBlock& block, ChannelMask mask, Float4 axis, unsigned bits, unsigned indexBits) {
    const Endpoints ideal = fitEndpoints(block, mask, axis, 1u << indexBits);
    const Float4 levels = splat(static_cast<float>(1u << bits));
    const Endpoints codes{rounded(ideal.low * (levels - 1) / 255), rounded(ideal.high * (levels - 1) / 255)};
    const Endpoints ends{widened(codes.low, levels), widened(codes.high, levels)};
    return {codes, assignIndices(block, mask, ends, 1u << indexBits), indexBits};
}

/// The decoder swaps the `scalar` channel with alpha, which the format calls rotation.
EncodedBlock packDual(const BptcDualMode& mode, std::size_t scalar, BptcPlane color, BptcPlane single) {
    color.anchor();
    single.anchor();
    const bool colorIsSecond = mode.colorIndexBits > mode.scalarIndexBits;

    BlockBits bits;
    bits.put(1u << mode.number, mode.number + 1);
    bits.put((scalar + 1) % 4, 2);
    if (mode.number == 4) bits.put(colorIsSecond ? 1 : 0, 1);
    for (std::size_t slot = 0; slot < 3; ++slot) color.putEndpoints(bits, slot == scalar ? 3 : slot, mode.colorBits);
    single.putEndpoints(bits, scalar, mode.scalarBits);
    (colorIsSecond ? single : color).putIndices(bits);
    (colorIsSecond ? color : single).putIndices(bits);
    return {bits.words, color.line.error + single.line.error};
}

/// A third of the way between two endpoints of mode 5 can be any 8-bit value, so a flat block is exact.
EncodedBlock encodeFlatBptc(const TexelBlock& block) {
    BptcPlane color{{}, {{splat(1), splat(1), splat(1), splat(1)}, 0}, 2};
    const Float4 below = rounded(block.mean / 2 - 0.25f);
    for (const float lowStep : {-1.f, 1.f, 0.f}) {
        for (const float highStep : {-2.f, 2.f, -1.f, 1.f, 0.f}) {
            const Float4 low = clamped(below + lowStep, 127);
            const Float4 high = clamped(below + highStep, 127);
            const Float4 sixtyFourths = widened(low, splat(128)) * 43 + widened(high, splat(128)) * 21;
            const auto exact = rounded((sixtyFourths + 0.5f) / 64) == block.mean;
            color.codes = {exact ? low : color.codes.low, exact ? high : color.codes.high};
        }
    }
    return packDual(mode5, 3, color, {{block.mean, block.mean}, {}, 2});
}

} // namespace

EncodedBlock encodeBc7(const TexelBlock& block) {
    if (block.isFlat()) return encodeFlatBptc(block);
    const Float4 axis = principalAxis(block, allChannels);
    EncodedBlock best = encodeMode6(block, axis);
    if (best.error <= negligibleError) return best;

    const std::size_t scalar = mostIndependentChannel(block, axis);
    const ChannelMask one = onlyChannel(scalar);
    const ChannelMask rest = allChannels - one;
    const Float4 restAxis = principalAxis(block, rest);
    const auto attempt = [&](const BptcDualMode& mode) {
        const BptcPlane color = fitBptcPlane(block, rest, restAxis, mode.colorBits, mode.colorIndexBits);
        if (color.line.error >= best.error) return;
        const BptcPlane single = fitBptcPlane(block, one, one, mode.scalarBits, mode.scalarIndexBits);
        if (color.line.error + single.line.error < best.error) best = packDual(mode, scalar, color, single);
    };
    attempt(mode5);

    // Mode 4 has finer indices and coarser endpoints, whose rounding alone costs about this much.
    constexpr float mode4LeastError = 160;
    if (best.error > mode4LeastError)
        attempt(sum(block.variances() * rest) > block.variances()[scalar] ? mode4FineColor : mode4FineScalar);
    return best;
}

} // namespace orrery::blocks
