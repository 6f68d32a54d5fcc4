#pragma once

#include <orrery/assets/material.hpp>

namespace orrery {

/// The uniform block of a material that has layers, an occlusion map or a map that is moved. shaders/surface.glsl
/// declares the same fields, and explains them. No GPU needs blocks further apart than this alignment.
struct alignas(256) MaterialBlock {
    Vec4 dielectric;
    Vec4 sheen;
    Vec4 iridescence;
    Vec3 absorption;
    float ior;
    Vec2 anisotropyDirection;
    float anisotropy;
    float occlusionStrength;
    float clearcoat;
    float clearcoatRoughness;
    float clearcoatNormalScale;
    float transmission;
    Vec4 thickness;
    std::array<Vec4, 2 * materialMapCount> placements{};

    /// A value outside the range that glTF allows is clamped to it.
    static MaterialBlock of(const Material& material);
};

} // namespace orrery
