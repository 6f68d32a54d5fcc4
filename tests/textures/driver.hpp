// Test images, and a GL driver to decode compressed textures with, so that the encoders are not their own judges.
#pragma once

#include <support/checks.hpp>

#include <assets/textures/texture_encoder.hpp>
#include <orrery/platform/platform.hpp>

namespace orrery::test {

inline constexpr std::array everyFamily{TextureFamily::s3tc, TextureFamily::bptc, TextureFamily::etc2,
                                        TextureFamily::astc};

const char* nameOf(TextureFamily family);

/// A device that has every extension, and is held to one family.
detail::TextureDevice deviceOf(TextureFamily family,
                               detail::TextureDevice::Api api = detail::TextureDevice::Api::openGlEs);

/// Desktop OpenGL, which can read a texture back.
class Driver {
public:
    /// One level, as the driver decodes it. sRGB stays encoded.
    Image decode(const detail::EncodedTexture& texture, std::size_t level = 0) const;

private:
    std::unique_ptr<Platform> platform_ = must(openHeadless({4, 4}, GlFlavor::desktop));
};

/// Over the first `channels`, and as the encoder counts it: alpha adds to the error of the other three.
double psnr(const Image& a, const Image& b, int channels = 4);

int greatestError(const Image& a, const Image& b, int channels = 4);

/// Like a photograph of stone: detail at every scale, mostly in brightness, with hues that drift.
Image stone(Int2 size);

/// The normals of that stone's relief.
Image stoneNormals(Int2 size);

/// The same stone, with opacity that has nothing to do with its colour.
Image stainedStone(Int2 size);

/// Occlusion, roughness and metalness, which are independent.
Image packedData(Int2 size);

/// Each texel is one of eight saturated colours.
Image pixelArt(Int2 size);

/// Swatches of slow gradients, as kits of low-polygon models have.
Image swatches(Int2 size);

} // namespace orrery::test
