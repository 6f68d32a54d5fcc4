#include "cube_light.hpp"

#include "../../assets/images/radiance.hpp"

#include <orrery/core/assert.hpp>

namespace orrery {
namespace {

Vec3 skyTexel(const Sky& sky, std::size_t face, int x, int y) {
    return radianceOf(sky.isHdr() ? validRadiance(sky.radiance[face].at(x, y)) : sky.faces[face].at(x, y).color());
}

/// A tap beyond the face's edge comes from the neighbouring face, as it does on a GPU.
template <class Read> Vec3 bilinearOnCube(int side, std::size_t face, Vec2 at, Read read) {
    const auto size = static_cast<float>(side);
    const auto tap = [&](int x, int y) {
        if (x >= 0 && y >= 0 && x < side && y < side) return read(face, x, y);
        const CubePlace place = CubePlace::of(Sky::directionOf(face, (Vec2{x, y} + 0.5f) / size));
        const Int2 texel = place.texel(side);
        return read(place.face, texel.x, texel.y);
    };
    const Vec2 place = at * size + 0.5f;
    const Int2 next{place};
    const Vec2 t = place - Vec2{next};
    return glm::mix(glm::mix(tap(next.x - 1, next.y - 1), tap(next.x, next.y - 1), t.x),
                    glm::mix(tap(next.x - 1, next.y), tap(next.x, next.y), t.x), t.y);
}

template <class Read> RadianceCube boxFiltered(int side, Read read) {
    RadianceCube half{side / 2};
    half.each([&](Vec3& texel, std::size_t face, int x, int y) {
        texel = 0.25f * (read(face, 2 * x, 2 * y) + read(face, 2 * x + 1, 2 * y) + read(face, 2 * x, 2 * y + 1) +
                         read(face, 2 * x + 1, 2 * y + 1));
    });
    return half;
}

template <class Read> EmitterCube mergedEmitters(int side, int ratio, Read read) {
    EmitterCube merged{side};
    merged.each([&](CubeEmitter& whole, std::size_t face, int x, int y) {
        for (int i = 0; i < ratio * ratio; ++i) {
            const CubeEmitter part = read(face, ratio * x + i % ratio, ratio * y + i / ratio);
            whole.direction += part.direction * brightnessOf(part.power);
            whole.solidAngle += part.solidAngle;
            whole.power += part.power;
        }
        const float total = brightnessOf(whole.power);
        whole.direction = total > std::numeric_limits<float>::min() ? glm::normalize(whole.direction / total)
                                                                    : merged.directionOf(face, x, y);
    });
    return merged;
}

} // namespace

int sideOf(const Sky& sky) {
    const int side = sky.isHdr() ? sky.radiance[0].size().x : sky.faces[0].size().x;
    for (std::size_t face = 0; face < 6; ++face) {
        const Int2 size = sky.isHdr() ? sky.radiance[face].size() : sky.faces[face].size();
        ORRERY_ASSERT(side > 0 && size == Int2{side}, "A sky's faces are squares of one size");
    }
    return side;
}

Sky resampled(const Sky& sky, int side) {
    const int from = sideOf(sky);
    Sky result;
    for (std::size_t face = 0; face < 6; ++face) {
        const auto colorAt = [&](Vec2 at) {
            return colorOfRadiance(
                bilinearOnCube(from, face, at, [&](std::size_t f, int x, int y) { return skyTexel(sky, f, x, y); }));
        };
        if (sky.isHdr()) {
            result.radiance[face] = FloatImage::of(Int2{side}, colorAt);
        } else {
            result.faces[face] = Image::of(Int2{side}, colorAt);
        }
    }
    return result;
}

RadianceCube halved(const Sky& sky) {
    return boxFiltered(sideOf(sky), [&](std::size_t face, int x, int y) { return skyTexel(sky, face, x, y); });
}

RadianceCube halved(const RadianceCube& cube) {
    return boxFiltered(cube.side, [&](std::size_t face, int x, int y) { return cube.at(face, x, y); });
}

EmitterCube halved(const EmitterCube& cube) {
    return mergedEmitters(cube.side / 2, 2, [&](std::size_t face, int x, int y) { return cube.at(face, x, y); });
}

RadianceCube doubled(const RadianceCube& cube) {
    RadianceCube twice{2 * cube.side};
    twice.each([&](Vec3& texel, std::size_t face, int x, int y) {
        texel = bilinearOnCube(cube.side, face, (Vec2{x, y} + 0.5f) / static_cast<float>(twice.side),
                               [&](std::size_t f, int column, int row) { return cube.at(f, column, row); });
    });
    return twice;
}

EmitterCube emittersOf(const RadianceCube& cube, int side) {
    const float area = 4 / static_cast<float>(cube.side * cube.side);
    return mergedEmitters(side, cube.side / side, [&](std::size_t face, int x, int y) {
        const Vec3 direction = cube.directionOf(face, x, y);
        const float facing = largest(glm::abs(direction));
        const float solidAngle = area * facing * facing * facing;
        return CubeEmitter{direction, solidAngle, cube.at(face, x, y) * solidAngle};
    });
}

} // namespace orrery
