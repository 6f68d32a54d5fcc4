#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>

#include <cstdint>

namespace orrery {

enum class Blend : std::uint8_t {
    opaque,
    alpha,    ///< seen through, by its opacity; drawn after what is opaque, from back to front
    additive, ///< adds its light to what is behind, for glows
};

/// A Blinn-Phong surface. With `surface` = color x texture x vertex colour x tint, the light that leaves it is
///
///     surface x (ambient + sun x N.L) + sun x specular x (N.H)^shininess + emissive
struct Material {
    Color color = white;
    Id texture{}; ///< an image's name. It repeats, and has mipmaps.
    Color emissive = black;
    float specular = 0.25f;
    float shininess = 32;
    bool unlit = false; ///< shows `surface` + `emissive` as it is
    bool twoSided = false;
    Blend blend = Blend::opaque;
};

} // namespace orrery
