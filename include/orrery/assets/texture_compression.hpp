/// Block compression of materials' maps on the GPU; see `Assets::compressTextures` and docs/textures.md.
#pragma once

#include <cstdint>

namespace orrery {

/// Whether an image may be compressed where a material uses it. Sprites, tiles and particles never are.
enum class TextureCompression : std::uint8_t {
    automatic, ///< unless it is small, is pixel art, or is measured to be harmed
    never,
    always, ///< in the best format that the GPU has, whatever the error
};

/// The compressed formats that one kind of GPU has.
enum class TextureFamily : std::uint8_t {
    automatic, ///< the best that this GPU decodes in hardware, and none on a software rasteriser
    s3tc,      ///< BC1, BC3 and BC5: every desktop GPU
    bptc,      ///< BC7 as well: desktop GPUs, but not under macOS's OpenGL
    etc2,      ///< ETC2 and EAC: every phone
    astc,      ///< ASTC as well: most phones
};

namespace detail {
class TextureCompressor;
}

} // namespace orrery
