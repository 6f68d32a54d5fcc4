// BC and ASTC store a block as a line in colour space: two endpoints, and for each texel an index of a point between
// them. The line is found by principal component analysis, and its ends are then refined by least squares, as in
// Castaño, "High Quality DXT Compression using CUDA", 2007. One round of that comes near what a search finds, in a
// fraction of a microsecond.
#pragma once

#include "texel_block.hpp"

namespace orrery::blocks {

/// 1 for each channel that a line covers, and 0 for the others.
using ChannelMask = Float4;

inline constexpr ChannelMask allChannels{1, 1, 1, 1};

inline ChannelMask onlyChannel(std::size_t channel) {
    ChannelMask mask{};
    mask[channel] = 1;
    return mask;
}

/// The channels that the line does not cover are 0.
struct Endpoints {
    Float4 low;
    Float4 high;
};

struct LineIndices {
    Rows indices; ///< from 0 at the low end
    float error;
};

/// The unit vector along which these channels vary most, or 0 if they do not vary.
Float4 principalAxis(const TexelBlock& block, ChannelMask mask);

/// The ends of the line along `axis` whose `levels` evenly spaced points are nearest to the texels.
Endpoints fitEndpoints(const TexelBlock& block, ChannelMask mask, Float4 axis, unsigned levels);

/// Gives each texel its nearest point between endpoints that the format can store. BC7 and ASTC round a point's place
/// to 64ths, and its colour to whole numbers.
LineIndices assignIndices(const TexelBlock& block, ChannelMask mask, const Endpoints& ends, unsigned levels);

/// The channel that gains most from indices of its own, which both formats call a second plane.
std::size_t mostIndependentChannel(const TexelBlock& block, Float4 axis);

} // namespace orrery::blocks
