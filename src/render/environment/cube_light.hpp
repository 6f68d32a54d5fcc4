// Light over all directions, at one resolution of a cube map.
#pragma once

#include <orrery/assets/sky.hpp>

#include <vector>

namespace orrery {

/// Texels go by face, then row, then column.
template <class Texel> struct CubeGrid {
    explicit CubeGrid(int texelsASide) : side(texelsASide), texels(offset(6, 0, 0)) {}

    std::size_t offset(std::size_t face, int x, int y) const {
        const auto stride = static_cast<std::size_t>(side);
        return (face * stride + static_cast<std::size_t>(y)) * stride + static_cast<std::size_t>(x);
    }
    Texel& at(std::size_t face, int x, int y) { return texels[offset(face, x, y)]; }
    const Texel& at(std::size_t face, int x, int y) const { return texels[offset(face, x, y)]; }

    /// Calls `visit(texel, face, x, y)`.
    template <class Visit> void each(Visit visit) {
        Texel* texel = texels.data();
        for (std::size_t face = 0; face < 6; ++face) {
            for (int y = 0; y < side; ++y) {
                for (int x = 0; x < side; ++x) visit(*texel++, face, x, y);
            }
        }
    }

    Vec3 directionOf(std::size_t face, int x, int y) const {
        return Sky::directionOf(face, (Vec2{x, y} + 0.5f) / static_cast<float>(side));
    }

    int side;
    std::vector<Texel> texels;
};

using RadianceCube = CubeGrid<Vec3>;

/// A texel as one distant light. It sits at the centroid of the texel's light and not at its middle, so a sun stays
/// where it is at any resolution.
struct CubeEmitter {
    Vec3 direction{0};
    float solidAngle = 0;
    Vec3 power{0}; ///< radiance times solid angle
};

using EmitterCube = CubeGrid<CubeEmitter>;

inline float brightnessOf(Vec3 light) {
    return light.r + light.g + light.b;
}

int sideOf(const Sky& sky);

/// At another size, by bilinear interpolation across the edges. It is HDR if `sky` is.
Sky resampled(const Sky& sky, int side);

/// At half the size, by a box filter. The side must be even.
RadianceCube halved(const Sky& sky);
RadianceCube halved(const RadianceCube& cube);
EmitterCube halved(const EmitterCube& cube);

/// At twice the size, by bilinear interpolation across the edges.
RadianceCube doubled(const RadianceCube& cube);

/// `side` must divide that of `cube`.
EmitterCube emittersOf(const RadianceCube& cube, int side);

} // namespace orrery
