// Turns an image into a compressed texture with mipmaps, in the format that its measured error allows.
#pragma once

#include "block_formats.hpp"
#include "mipmaps.hpp"

#include <optional>

namespace orrery::blocks {

struct TextureJob {
    const Image* image = nullptr;
    const Image* coverage = nullptr; ///< whose opacity the texture takes, and is premultiplied by
    MapContent content = MapContent::light;
    float maskCutoff = 0; ///< above 0, each mipmap passes as much of this alpha test as the image does
    bool always = false;  ///< whatever the error
    DeviceFormats formats{};
    bool onWeb = false;
    int maxSide = Image::maxSide;
    Workers* workers = nullptr;
};

struct TextureOutcome {
    std::optional<detail::EncodedTexture> texture{}; ///< nothing where every format would harm the image
    const BlockFormat* format = nullptr;             ///< that was chosen, or else the last that was tried
    float psnr = 0;                                  ///< of that format's largest level, in decibels
};

TextureOutcome compressTexture(const TextureJob& job);

/// RGBA texels, with the mipmaps that a compressed texture would have.
detail::EncodedTexture plainTexture(const TextureJob& job);

} // namespace orrery::blocks
