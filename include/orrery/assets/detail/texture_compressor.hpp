#pragma once

#include <orrery/assets/assets.hpp>

#include <memory>

namespace orrery {
class Workers;
}

namespace orrery::detail {

/// What the choice of a compressed format depends on.
struct TextureDevice {
    enum class Api : std::uint8_t { openGl, openGlEs, webGl };

    Api api;
    const char* renderer;                     ///< `GL_RENDERER`, or null
    FunctionRef<bool(const char*)> extension; ///< whether it has one; on WebGL, asking also turns it on
    int maxSide;
    bool software = false;
    TextureFamily family = TextureFamily::automatic;
    Workers* workers = nullptr;
    bool verbose = false; ///< logs what becomes of each image
};

/// One use of an image as a material's map.
struct TextureSource {
    const Image* image;              ///< on the shelf of images, or in a model on that of models
    bool linear = false;             ///< it holds data, and is not sRGB
    const Image* coverage = nullptr; ///< of the same size, whose opacity it takes and is premultiplied by
};

/// A texture with all its mipmaps, ready for the GPU.
struct EncodedTexture {
    std::uint32_t glFormat = 0;
    bool compressed = true; ///< otherwise its texels are RGBA, and only its mipmaps are better than a driver's
    Int2 size{0};
    std::vector<Bytes> levels{};
};

/// The renderer reaches the encoders only through this, so a program that never calls `Assets::compressTextures` links
/// none of them.
class TextureCompressor {
public:
    virtual ~TextureCompressor() = default;

    /// Null where the image is to be uploaded as it is. Blocks are kept for as long as their image is, so a renderer
    /// that replaces another encodes nothing.
    virtual std::shared_ptr<const EncodedTexture> encode(const Assets& assets, const TextureSource& source,
                                                         const TextureDevice& device) const = 0;
};

} // namespace orrery::detail
