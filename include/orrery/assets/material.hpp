#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>
#include <orrery/core/math.hpp>

#include <cstdint>
#include <string>

namespace orrery {

enum class Blend : std::uint8_t {
    opaque,
    mask,     ///< opaque, with holes where its opacity is below `Material::maskCutoff`
    alpha,    ///< seen through, by its opacity; drawn after what is opaque, from back to front
    additive, ///< adds its light to what is behind, for glows
};

/// With `surface` = color x texture x vertex colour x tint, this much light leaves a surface, besides what it emits.
enum class Shading : std::uint8_t {
    blinnPhong, ///< surface x (ambient + light x N.L) + light x specular x (N.H)^shininess + mirror x reflection
    physical,   ///< glTF's metallic-roughness model
    unlit,      ///< surface
};

/// What a shiny surface shows.
enum class Reflection : std::uint8_t {
    sky,       ///< the frame's sky, or else its ambient light
    live,      ///< the scene as the frame's `Probe` sees it
    sphereMap, ///< `Material::sphereMap`, a picture of a mirror ball, which turns with the camera
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// Maps are the names of images, and have mipmaps.
struct Material {
    Shading shading = Shading::blinnPhong;
    Color color = white;
    Id texture{};
    Color emissive = black; ///< above 1 it blooms
    Id emissiveMap{};       ///< multiplies `emissive`

    Id normalMap{}; ///< with green pointing up the image, as in glTF; a mesh needs no tangents
    float normalScale = 1;

    // Blinn-Phong
    float ambient = 1;
    float specular = 0.25f;
    float shininess = 32;
    float mirror = 0;

    // Physical
    float metallic = 0;
    float roughness = 0.5f;
    Id metalRoughMap{}; ///< its blue multiplies `metallic`, and its green `roughness`

    Reflection reflection = Reflection::sky;
    Id sphereMap{};

    bool twoSided = false;
    Blend blend = Blend::opaque;
    float maskCutoff = 0.5f;
    Wrap wrap = Wrap::repeat;
    bool pixelated = false; ///< shows the texels as squares

    Id shader{};    ///< of the game's own; see docs/rendering.md
    Vec4 values{0}; ///< for that shader
};

/// GLSL ES 3.00, with the functions that a material or an effect calls for.
struct Shader {
    std::string source{};
    std::string file{}; ///< what messages call it
};

} // namespace orrery
