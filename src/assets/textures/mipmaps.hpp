// Mipmaps for textures that the GPU cannot make them for.
#pragma once

#include <orrery/assets/image.hpp>

namespace orrery {
class Workers;
}

namespace orrery::blocks {

/// What a map's texels hold, and so how they are averaged.
enum class MapContent : std::uint8_t {
    light,   ///< sRGB, which is averaged as linear light
    numbers, ///< as they are stored
    normals, ///< unit vectors, which are normalised again
};

/// Shares out rows in bands. `work` is given the first row of one and the row after its last. `workers` may be null.
void forEachBand(Workers* workers, int rows, FunctionRef<void(int first, int end)> work);

/// The next mipmap level, by a box filter. Along an odd side each texel covers a little more than two, so that nothing
/// is dropped and nothing shifts.
Image nextMipmap(const Image& image, MapContent content, Workers* workers);

/// The image at nearly the same size, by Catmull-Rom interpolation.
Image stretched(const Image& image, Int2 size, MapContent content, Workers* workers);

/// The same directions, at unit length.
Image normalized(const Image& normals, Workers* workers);

/// The fraction of the texels that pass an alpha test.
float alphaCoverage(const Image& image, float cutoff);

/// Scales a premultiplied level so that about `coverage` of it passes the alpha test. Averaging alone thins leaves and
/// fences with distance until they vanish: Castaño, "Computing Alpha Mipmaps", 2010.
Image withAlphaCoverage(Image level, float cutoff, float coverage);

} // namespace orrery::blocks
