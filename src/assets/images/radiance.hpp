// Arithmetic on light in floats, for skies.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/math.hpp>

#include <algorithm>

namespace orrery {

inline Vec3 radianceOf(Color color) {
    return {color.r, color.g, color.b};
}

inline Color colorOfRadiance(Vec3 light) {
    return {light.r, light.g, light.b};
}

/// Lossy files hold negative light, and renderers leave infinities and NaNs. One of those would spoil every sum.
inline Color validRadiance(Color color) {
    constexpr float maxRadiance = 1e12f; // far above the sun in candelas per square metre, and sums of it stay finite
    const auto valid = [](float light) { return light > 0 ? std::min(light, float{maxRadiance}) : 0; };
    return {valid(color.r), valid(color.g), valid(color.b)};
}

/// A direction as one face of a cube map sees it: to its right, to its bottom, and along its axis.
inline Vec3 inCubeFace(std::size_t face, Vec3 to) {
    switch (face) {
    case 0: return {-to.z, -to.y, to.x};
    case 1: return {to.z, -to.y, -to.x};
    case 2: return {to.x, to.z, to.y};
    case 3: return {to.x, -to.z, -to.y};
    case 4: return {to.x, -to.y, to.z};
    default: return {-to.x, -to.y, -to.z};
    }
}

/// The inverse of `Sky::directionOf`.
struct CubePlace {
    std::size_t face;
    Vec2 at;

    static CubePlace of(Vec3 to) {
        const Vec3 size = glm::abs(to);
        int axis = size.x >= size.y ? 0 : 1;
        if (size.z > size[axis]) axis = 2;
        const std::size_t face = 2 * static_cast<std::size_t>(axis) + (to[axis] < 0 ? 1 : 0);
        const Vec3 local = inCubeFace(face, to);
        return {face, Vec2{local} * (0.5f / local.z) + 0.5f};
    }

    Int2 texel(int side) const { return glm::clamp(Int2{at * static_cast<float>(side)}, 0, side - 1); }
};

/// The least side of at least `side` texels that halves evenly down to 6 or 8, as the prefiltered levels of a sky must.
inline int evenlyHalvingSide(int side) {
    int power = 8;
    while (power < side) power *= 2;
    return power / 4 * 3 >= side ? power / 4 * 3 : power;
}

} // namespace orrery
