// Skies that hold their light in floats.
#include <orrery/assets/sky.hpp>

#include "radiance.hpp"

#include <orrery/core/assert.hpp>

#include <bit>
#include <cmath>

namespace orrery {
namespace {

/// Reads an equirectangular picture over the area of a cube map's texel. Most of it is smooth, and one bilinear sample
/// serves. But a sun of a few pixels holds most of a sky's energy, so around bright pixels the texel is supersampled.
class PanoramaSampler {
public:
    PanoramaSampler(const FloatImage& panorama, int side) : pixels_(panorama.pixels()), size_(panorama.size()) {
        constexpr float brightOverMean = 32;
        double total = 0;
        for (const Color pixel : pixels_) total += largest(radianceOf(validRadiance(pixel)));
        const float bright = brightOverMean * static_cast<float>(total / static_cast<double>(pixels_.size()));
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                if (largest(pixel(x, y)) > bright) markAround(Int2{x, y} * cells / size_);
            }
        }
        texel_ = 1 / static_cast<float>(side);
        samples_ = std::max(size_.x / (3 * side), 1);
    }

    Vec3 overTexel(std::size_t face, Vec2 middle) const {
        constexpr int finer = 4;
        const Vec2 place = placeOf(Sky::directionOf(face, middle));
        const Int2 cell = glm::clamp(Int2{place * Vec2{cells}}, Int2{0}, cells - 1);
        const bool bright = (brightCells_[static_cast<std::size_t>(cell.y)] >> cell.x & 1) != 0;
        const int samples = bright ? finer * samples_ : samples_;
        if (samples == 1) return bilinear(place);
        Vec3 sum{0};
        for (int i = 0; i < samples * samples; ++i) {
            const Vec2 offset = (Vec2{i % samples, i / samples} + 0.5f) / static_cast<float>(samples) - 0.5f;
            sum += bilinear(placeOf(Sky::directionOf(face, middle + offset * texel_)));
        }
        return sum / static_cast<float>(samples * samples);
    }

private:
    static constexpr Int2 cells{64, 32}; ///< a row of them is the bits of one number

    void markAround(Int2 cell) {
        for (int y = std::max(cell.y - 1, 0); y <= std::min(cell.y + 1, cells.y - 1); ++y) {
            const bool atPole = y == 0 || y == cells.y - 1;
            brightCells_[static_cast<std::size_t>(y)] |= atPole ? ~0ull : std::rotl(std::uint64_t{7}, cell.x - 1);
        }
    }

    static Vec2 placeOf(Vec3 to) {
        return {0.5f + std::atan2(to.x, -to.z) / (2 * pi), std::acos(std::clamp(to.y, -1.f, 1.f)) / pi};
    }

    Vec3 pixel(int x, int y) const {
        return radianceOf(validRadiance(
            pixels_[static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x)]));
    }

    Vec3 bilinear(Vec2 at) const {
        const Vec2 place = at * Vec2{size_} + 0.5f;
        const Int2 next{place};
        const Vec2 t = place - Vec2{next};
        const int x0 = next.x > 0 ? next.x - 1 : size_.x - 1;
        const int x1 = next.x < size_.x ? next.x : 0;
        const int y0 = std::max(next.y - 1, 0);
        const int y1 = std::min(next.y, size_.y - 1);
        return glm::mix(glm::mix(pixel(x0, y0), pixel(x1, y0), t.x), glm::mix(pixel(x0, y1), pixel(x1, y1), t.x), t.y);
    }

    std::span<const Color> pixels_;
    Int2 size_;
    std::array<std::uint64_t, cells.y> brightCells_{};
    float texel_;
    int samples_; ///< each way
};

Sky hdrSkyOf(int side, FunctionRef<Color(std::size_t face, Vec2 at)> light) {
    ORRERY_ASSERT(side >= 1 && side <= Image::maxSide, "A sky's side is from 1 to 8,192 pixels");
    Sky sky;
    for (std::size_t face = 0; face < 6; ++face) {
        sky.radiance[face] = FloatImage::of(Int2{side}, [&](Vec2 at) { return light(face, at); });
        sky.faces[face] = sky.radiance[face].toneMapped();
    }
    return sky;
}

} // namespace

Color Sky::radianceAlong(Vec3 direction) const {
    const CubePlace place = CubePlace::of(direction);
    const Int2 texel = place.texel(isHdr() ? radiance[place.face].size().x : faces[place.face].size().x);
    return isHdr() ? radiance[place.face].at(texel.x, texel.y) : faces[place.face].at(texel.x, texel.y).color();
}

Sky Sky::ofRadiance(int side, FunctionRef<Color(Vec3)> light) {
    return hdrSkyOf(side, [&](std::size_t face, Vec2 at) { return validRadiance(light(directionOf(face, at))); });
}

Sky Sky::even(Color light) {
    return ofRadiance(1, [&](Vec3) { return light; });
}

Sky Sky::sphere(const FloatImage& panorama) {
    if (panorama.pixels().empty()) return even(black);
    // With a third of the width, the largest texels are about as wide as the panorama's pixels.
    const int side = evenlyHalvingSide(std::clamp(panorama.size().x / 3, 16, 1024));
    const PanoramaSampler sampler{panorama, side};
    return hdrSkyOf(side, [&](std::size_t face, Vec2 at) { return colorOfRadiance(sampler.overTexel(face, at)); });
}

} // namespace orrery
