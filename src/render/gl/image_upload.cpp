#include "image_upload.hpp"

#include <orrery/assets/detail/premultiply.hpp>

#include <algorithm>

namespace orrery {
namespace {

Pixel premultiplied(Pixel pixel, Texels texels) {
    if (texels == Texels::light) return detail::premultipliedInLight(pixel);
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
        *channel = static_cast<std::uint8_t>((*channel * pixel.a + 127) / 255);
    return pixel;
}

/// A tile at a time, so that an image which first shows in the middle of play allocates nothing.
void fillPremultiplied(const Gl& gl, const Image& image, Texels texels, const Image& coverage) {
    constexpr int side = 64;
    std::array<Pixel, std::size_t{side} * side> tile;
    for (int top = 0; top < image.size().y; top += side) {
        for (int left = 0; left < image.size().x; left += side) {
            const Int2 part = glm::min(image.size() - Int2{left, top}, side);
            for (int i = 0; i < part.x * part.y; ++i) {
                Pixel pixel = image.at(left + i % part.x, top + i / part.x);
                pixel.a = coverage.at(left + i % part.x, top + i / part.x).a;
                tile[static_cast<std::size_t>(i)] = premultiplied(pixel, texels);
            }
            gl.glTexSubImage2D(GL_TEXTURE_2D, 0, left, top, part.x, part.y, GL_RGBA, GL_UNSIGNED_BYTE, tile.data());
        }
    }
}

} // namespace

GlObject uploadImage(const Gl& gl, const Image& image, Texels texels, const Image* coverage) {
    const Int2 size = image.size();
    if (image.pixels().empty()) return uploadImage(gl, Image{{1, 1}}, texels);
    if (std::max(size.x, size.y) > gl.limits.textureSide) {
        const Image smaller = coverage != nullptr ? coverage->halved() : Image{};
        return uploadImage(gl, image.halved(), texels, coverage != nullptr ? &smaller : nullptr);
    }
    GlObject texture = makeTexture(gl, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE); // a material's sampler may wrap
    gl.glTexImage2D(GL_TEXTURE_2D, 0, texels == Texels::light ? GL_SRGB8_ALPHA8 : GL_RGBA8, size.x, size.y, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, coverage == nullptr ? image.pixels().data() : nullptr);
    if (coverage != nullptr) fillPremultiplied(gl, image, texels, *coverage);
    gl.glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

} // namespace orrery
