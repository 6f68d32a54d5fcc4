#include "line_fit.hpp"

#include <bit>
#include <cmath>

namespace orrery::blocks {
namespace {

/// A squared length, in steps of 255, below which a vector has no direction.
constexpr float leastSquaredLength = 1e-4f;

std::size_t greatestLane(Float4 values) {
    std::size_t best = 0;
    for (std::size_t lane = 1; lane < 4; ++lane) best = values[lane] > values[best] ? lane : best;
    return best;
}

/// The dot product of each texel with `direction`, less that of `origin`.
Rows projected(const TexelBlock& block, Float4 origin, Float4 direction) {
    Rows along;
    const float start = sum(origin * direction);
    for (std::size_t row = 0; row < 4; ++row) {
        along[row] = (block.channels[0][row] * direction[0] + block.channels[1][row] * direction[1]) +
                     (block.channels[2][row] * direction[2] + block.channels[3][row] * direction[3]) - start;
    }
    return along;
}

float dotOfRows(const Rows& a, const Rows& b) {
    return sum((a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]));
}

float meanOfRows(const Rows& rows) {
    return sum((rows[0] + rows[1]) + (rows[2] + rows[3])) / 16;
}

} // namespace

TexelBlock::TexelBlock(const BlockPixels& source) : pixels(source) {
    using Int4 = std::int32_t __attribute__((vector_size(16)));
    static_assert(std::endian::native == std::endian::little);
    const auto packed = std::bit_cast<std::array<Int4, 4>>(source);
    std::array<Rows, 4> centered;
    Float4 means{};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (std::size_t row = 0; row < 4; ++row)
            channels[channel][row] =
                __builtin_convertvector(packed[row] >> static_cast<int>(8 * channel) & 255, Float4);
        const float middle = meanOfRows(channels[channel]);
        means[channel] = middle;
        for (std::size_t row = 0; row < 4; ++row) centered[channel][row] = channels[channel][row] - middle;
    }
    mean = means;
    const auto of = [&](std::size_t a, std::size_t b) { return dotOfRows(centered[a], centered[b]); };
    scatter[0] = Float4{of(0, 0), of(0, 1), of(0, 2), of(0, 3)};
    scatter[1] = Float4{scatter[0][1], of(1, 1), of(1, 2), of(1, 3)};
    scatter[2] = Float4{scatter[0][2], scatter[1][2], of(2, 2), of(2, 3)};
    scatter[3] = Float4{scatter[0][3], scatter[1][3], scatter[2][3], of(3, 3)};
}

/// Power iteration, from the column of the channel that varies most.
Float4 principalAxis(const TexelBlock& block, ChannelMask mask) {
    const Float4 variances = block.variances() * mask;
    const std::size_t widest = greatestLane(variances);
    if (variances[widest] == 0) return Float4{};
    const Float4 scale = mask / variances[widest]; // which keeps the powers within a float's range
    Float4 axis = block.scatter[widest] * scale;
    for (int step = 0; step < 2; ++step) {
        axis = scale * ((block.scatter[0] * axis[0] + block.scatter[1] * axis[1]) +
                        (block.scatter[2] * axis[2] + block.scatter[3] * axis[3]));
    }
    return axis / std::sqrt(sum(axis * axis));
}

Endpoints fitEndpoints(const TexelBlock& block, ChannelMask mask, Float4 axis, unsigned levels) {
    Rows places = projected(block, block.mean, axis);
    const float start = least(places);
    const float length = most(places) - start;
    if (length * length < leastSquaredLength) return {block.mean * mask, block.mean * mask};

    const auto last = static_cast<float>(levels - 1);
    for (Float4& row : places) row = rounded((row - start) * (last / length));
    const float middle = meanOfRows(places);
    for (Float4& row : places) row -= middle;

    // Linear regression of each channel on the indices.
    const Float4 step = Float4{dotOfRows(places, block.channels[0]), dotOfRows(places, block.channels[1]),
                               dotOfRows(places, block.channels[2]), dotOfRows(places, block.channels[3])} /
                        dotOfRows(places, places);
    // An end that lies halfway between two codes is to be rounded outwards, so that the line keeps its length.
    constexpr float outwardIndices = 0.01f;
    return {clamped(block.mean - step * (middle + outwardIndices), 255) * mask,
            clamped(block.mean + step * (last - middle + outwardIndices), 255) * mask};
}

LineIndices assignIndices(const TexelBlock& block, ChannelMask mask, const Endpoints& ends, unsigned levels) {
    const Float4 span = (ends.high - ends.low) * mask;
    const auto last = static_cast<float>(levels - 1);
    LineIndices line{projected(block, ends.low, span * (last / std::max(sum(span * span), leastSquaredLength))), 0};
    Rows weights;
    for (std::size_t row = 0; row < 4; ++row) {
        line.indices[row] = rounded(clamped(line.indices[row], last));
        weights[row] = rounded(line.indices[row] * (64 / last)) * (1.f / 64);
    }
    Float4 errors{};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        if (mask[channel] == 0) continue;
        for (std::size_t row = 0; row < 4; ++row) {
            const Float4 miss =
                rounded(weights[row] * span[channel] + ends.low[channel]) - block.channels[channel][row];
            errors += miss * miss;
        }
    }
    line.error = sum(errors);
    return line;
}

/// Freeing a channel removes the variance off the line in the direction of that channel. That is its own variance off
/// the line, over the squared sine of its angle to the line.
std::size_t mostIndependentChannel(const TexelBlock& block, Float4 axis) {
    constexpr float leastSquaredSine = 0.01f;
    const Float4 image = (block.scatter[0] * axis[0] + block.scatter[1] * axis[1]) +
                         (block.scatter[2] * axis[2] + block.scatter[3] * axis[3]);
    const Float4 offLine = block.variances() - axis * (2 * image - axis * sum(image * axis));
    return greatestLane(offLine / greater(1 - axis * axis, splat(leastSquaredSine)));
}

} // namespace orrery::blocks
