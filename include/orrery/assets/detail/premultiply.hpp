#pragma once

#include <orrery/assets/image.hpp>

namespace orrery::detail {

/// Multiplies an sRGB colour by its alpha in linear light, as a GPU's filter needs it.
inline Pixel premultipliedInLight(Pixel pixel) {
    if (pixel.a == 255) return pixel;
    const Color color = pixel.color();
    Pixel product = Pixel::of({color.r * color.a, color.g * color.a, color.b * color.a, color.a});
    // A full channel is rounded up. The shader clamps as it divides, so that white comes back exactly.
    const Color stored = product.color();
    if (pixel.r == 255 && stored.r < color.a) ++product.r;
    if (pixel.g == 255 && stored.g < color.a) ++product.g;
    if (pixel.b == 255 && stored.b < color.a) ++product.b;
    return product;
}

} // namespace orrery::detail
