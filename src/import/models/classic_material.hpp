#pragma once

#include "model_import.hpp"

namespace orrery {

/// In these formats v points up the image. Coordinates are scaled, then rotated anticlockwise, then offset.
struct ClassicUvTransform {
    Vec2 offset{0};
    Vec2 scale{1};
    float rotation = 0; ///< in radians

    Vec2 apply(Vec2 uv) const;
    bool operator==(const ClassicUvTransform&) const = default;
};

struct ClassicMap {
    enum class Channel : std::uint8_t { red, green, blue, luminance, automatic };

    const Texture* texture = nullptr;
    ClassicUvTransform transform{};
    Wrap wrapU = Wrap::repeat;
    Wrap wrapV = Wrap::repeat;
    unsigned uvSet = 0;

    /// For a map of one number. `automatic` is alpha for an opacity map that has any, and otherwise green.
    Channel channel = Channel::automatic;
    float base = 0; ///< the value is `base` + `gain` x the texel
    float gain = 1;

    explicit operator bool() const { return texture != nullptr; }
};

/// A material as MTL, FBX, Collada and PLY state it. A map takes the place of the number or colour that it is for.
struct ClassicMaterial {
    Color color = white;
    Color emissive = black;
    Color specular = black;
    float shininess = 0;
    float opacity = 1;
    bool twoSided = false;
    float normalScale = 1;

    ClassicMap colorMap{};
    ClassicMap opacityMap{};
    ClassicMap normalMap{}; ///< or a height map, which only its pixels tell apart
    ClassicMap emissiveMap{};
    ClassicMap occlusionMap{};
    ClassicMap ambientMap{}; ///< is taken for occlusion if it is grey

    /// With this it is PBR, and has these numbers and layers, and the maps below.
    std::optional<Material> physical{};
    ClassicMap metallicMap{};
    ClassicMap roughnessMap{};
    ClassicMap specularMap{};
    ClassicMap sheenMap{};
};

/// A surface with no mesh yet, and how to give the mesh its coordinates.
struct ClassicSurface {
    Model::Surface surface{};
    unsigned firstUvSet = 0;
    std::optional<unsigned> secondUvSet{};
    ClassicUvTransform baked{}; ///< one that all maps share goes into the vertices, and costs the shader nothing

    /// `Vertex::uv` for a coordinate of the first set.
    Vec2 uvOf(Vec2 stored) const;
};

/// Its textures are added to `imported`.
ClassicSurface surfaceOf(Conversion& conversion, const ClassicMaterial& material, ImportedModel& imported);

/// `value` within 0 and 1. One that is not a number gives 0.
inline float classicShare(float value) {
    return value > 0 ? std::min(value, 1.f) : 0;
}

} // namespace orrery
