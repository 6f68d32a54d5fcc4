// Between glTF's roughness and the Blinn-Phong highlight that looks most like it.
#pragma once

#include <algorithm>
#include <cmath>

namespace orrery {

// Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007: exponent = 2 / alpha^2 - 2, where
// glTF's alpha is the square of its roughness.
inline float shininessOf(double roughness) {
    const double alpha = std::max(roughness * roughness, 0.03);
    return static_cast<float>(std::max(2 / (alpha * alpha) - 2, 1.0));
}

inline double roughnessOf(float shininess) {
    return std::sqrt(std::sqrt(2 / (static_cast<double>(shininess) + 2)));
}

/// The key in a material's "extras" that keeps `Material::specular`, which glTF has no place for.
inline constexpr const char* specularKey = "specular";

/// Likewise, true for `Blend::additive`.
inline constexpr const char* additiveKey = "additive";

} // namespace orrery
