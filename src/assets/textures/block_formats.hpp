// The compressed formats, and which of them a device decodes in hardware.
#pragma once

#include "texel_block.hpp"

#include <orrery/assets/detail/texture_compressor.hpp>

namespace orrery::blocks {

struct BlockFormat {
    const char* name;
    std::uint32_t linearGlFormat;
    std::uint32_t srgbGlFormat;
    std::size_t blockBytes;
    EncodedBlock (*encode)(const TexelBlock&);
    bool wholeBlocksOnWeb = false; ///< WebGL takes it only where each side is a multiple of 4, as Direct3D does
};

/// What a device has for each kind of map. Any may be null.
struct DeviceFormats {
    const BlockFormat* small = nullptr;       ///< 4 bits a texel, with no alpha
    const BlockFormat* opaque = nullptr;      ///< the best for an image with no alpha
    const BlockFormat* transparent = nullptr; ///< the best for one with alpha
    const BlockFormat* normals = nullptr;     ///< of two channels
};

DeviceFormats formatsOf(const detail::TextureDevice& device);

} // namespace orrery::blocks
