#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>
#include <orrery/core/math.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace orrery {

enum class Blend : std::uint8_t {
    opaque,
    mask,     ///< alpha testing: pixels with an alpha below `Material::maskCutoff` are discarded
    alpha,    ///< transparent, by alpha blending; drawn after opaque surfaces, from back to front
    additive, ///< adds its light to what is behind, for glows
};

/// The lighting model. Each comment gives the light that leaves a surface, apart from its emission. `surface` is color
/// x texture x vertex colour x tint.
enum class Shading : std::uint8_t {
    blinnPhong, ///< surface x (ambient + light x N.L) + light x specular x (N.H)^shininess + mirror x reflection
    physical,   ///< physically based rendering (PBR), with glTF's metallic-roughness model
    unlit,      ///< surface
};

/// The source of a surface's reflections.
enum class Reflection : std::uint8_t {
    sky,       ///< the frame's sky, or else its ambient light
    live,      ///< the scene, from the frame's reflection `Probe`
    sphereMap, ///< `Material::sphereMap`, a matcap image that rotates with the camera
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// The maps that a material can have. Each reads the channels that glTF gives it.
enum class MaterialMap : std::uint8_t {
    color,
    normal,
    emissive,
    metalRough,
    occlusion,
    specular,
    specularColor,
    clearcoat,
    clearcoatRoughness,
    clearcoatNormal,
    sheenColor,
    sheenRoughness,
    transmission,
    thickness,
    iridescence,
    iridescenceThickness,
    anisotropy,
};
inline constexpr std::size_t materialMapCount = 17;

/// One value for each kind of map.
template <class T> struct PerMaterialMap {
    std::array<T, materialMapCount> all{};

    constexpr T& operator[](MaterialMap map) { return all[static_cast<std::size_t>(map)]; }
    constexpr const T& operator[](MaterialMap map) const { return all[static_cast<std::size_t>(map)]; }
    bool operator==(const PerMaterialMap&) const = default;
};

/// How one map lies on a mesh, and how it is sampled. As in `KHR_texture_transform`, coordinates are scaled, then
/// rotated, then offset.
struct TexturePlacement {
    Vec2 offset{0};
    Vec2 scale{1};
    float rotation = 0;     ///< in radians; it turns the image clockwise about its top left corner
    bool secondUvs = false; ///< whether it goes by `Mesh::secondUvs`

    // Each replaces the material's own setting.
    std::optional<Wrap> wrapU{};
    std::optional<Wrap> wrapV{};
    std::optional<bool> pixelated{};

    bool operator==(const TexturePlacement&) const = default;
};

/// The reflection of what is not metal: `KHR_materials_specular`.
struct SpecularLayer {
    float strength = 1;
    Color color = white; ///< multiplies the reflectance that `Material::ior` gives head-on
    Id map{};            ///< its alpha multiplies `strength`
    Id colorMap{};

    bool operator==(const SpecularLayer&) const = default;
};

/// A thin, clear varnish over all else, as on a car: `KHR_materials_clearcoat`.
struct ClearcoatLayer {
    float strength = 0;
    float roughness = 0;
    Id map{};          ///< its red multiplies `strength`
    Id roughnessMap{}; ///< its green multiplies `roughness`
    Id normalMap{};    ///< without one, the coat is smooth over the material's own normal map
    float normalScale = 1;

    bool operator==(const ClearcoatLayer&) const = default;
};

/// The light that fibres catch at grazing angles, as in velvet: `KHR_materials_sheen`.
struct SheenLayer {
    Color color = black;
    float roughness = 0;
    Id colorMap{};
    Id roughnessMap{}; ///< its alpha multiplies `roughness`

    bool operator==(const SheenLayer&) const = default;
};

/// Light that passes through, as in glass: `KHR_materials_transmission` and `KHR_materials_volume`.
struct TransmissionLayer {
    float strength = 0;
    float thickness = 0;            ///< in the mesh's units; 0 is a thin wall, which bends and absorbs no light
    Color attenuationColor = white; ///< what is left of white light after `attenuationDistance` inside
    float attenuationDistance = 0;  ///< in the world's units; 0 absorbs nothing
    Id map{};                       ///< its red multiplies `strength`
    Id thicknessMap{};              ///< its green multiplies `thickness`

    bool operator==(const TransmissionLayer&) const = default;
};

/// Interference in a thin film, as on a soap bubble: `KHR_materials_iridescence`.
struct IridescenceLayer {
    float strength = 0;
    float ior = 1.3f;
    float minNanometres = 100;
    float maxNanometres = 400; ///< the film's thickness, unless it has a map
    Id map{};                  ///< its red multiplies `strength`
    Id thicknessMap{};         ///< its green goes from the least thickness to the most

    bool operator==(const IridescenceLayer&) const = default;
};

/// Highlights that stretch one way, as on brushed metal: `KHR_materials_anisotropy`.
struct AnisotropyLayer {
    float strength = 0;
    float rotation = 0; ///< in radians, anticlockwise from the tangent
    Id map{};           ///< its red and green are a direction, and its blue multiplies `strength`

    bool operator==(const AnisotropyLayer&) const = default;
};

/// A map is the name of an image in `Assets::images`. Every map is mipmapped.
struct Material {
    Shading shading = Shading::blinnPhong;
    Color color = white;
    Id texture{};
    Color emissive = black; ///< values above 1 cause bloom
    Id emissiveMap{};       ///< multiplies `emissive`

    Id normalMap{}; ///< with green pointing up the image, as in glTF; a mesh needs no tangents
    float normalScale = 1;

    // Blinn-Phong
    float ambient = 1;
    float specular = 0.25f;
    float shininess = 32;
    float mirror = 0;

    // PBR
    float metallic = 0;
    float roughness = 0.5f;
    Id metalRoughMap{}; ///< its blue multiplies `metallic`, and its green `roughness`
    Id occlusionMap{};  ///< its red dims the light that comes from all around
    float occlusionStrength = 1;
    float ior = 1.5f; ///< the index of refraction, which also sets how much a surface that is not metal reflects
    SpecularLayer dielectric{};
    ClearcoatLayer clearcoat{};
    SheenLayer sheen{};
    TransmissionLayer transmission{};
    IridescenceLayer iridescence{};
    AnisotropyLayer anisotropy{};

    Reflection reflection = Reflection::sky;
    Id sphereMap{};

    bool twoSided = false;
    Blend blend = Blend::opaque;
    float maskCutoff = 0.5f;
    Wrap wrap = Wrap::repeat;
    bool pixelated = false; ///< nearest-neighbour filtering, for pixel art

    Id shader{};    ///< a custom shader; see docs/rendering.md
    Vec4 values{0}; ///< passed to that shader

    PerMaterialMap<TexturePlacement> placements{};

    /// The names of all its maps.
    PerMaterialMap<Id> maps() const {
        return {{texture, normalMap, emissiveMap, metalRoughMap, occlusionMap, dielectric.map, dielectric.colorMap,
                 clearcoat.map, clearcoat.roughnessMap, clearcoat.normalMap, sheen.colorMap, sheen.roughnessMap,
                 transmission.map, transmission.thicknessMap, iridescence.map, iridescence.thicknessMap,
                 anisotropy.map}};
    }

    bool operator==(const Material&) const = default;
};

/// GLSL ES 3.00, with the functions that a material or an effect calls for.
struct Shader {
    std::string source{};
    std::string file{}; ///< its name in error messages
};

} // namespace orrery
