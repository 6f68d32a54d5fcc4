// What a material compiles and binds. A shader has only the layers and the maps that its material uses.
#pragma once

#include <orrery/assets/material.hpp>

#include <vector>

namespace orrery {

struct CatalogSurface;

/// A bit for each `MaterialMap`, and then one for the sphere map.
using MapSet = std::uint32_t;

template <class... Maps> constexpr MapSet mapSetOf(Maps... maps) {
    return ((MapSet{1} << static_cast<unsigned>(maps)) | ...);
}

inline constexpr MapSet colorMaps = mapSetOf(MaterialMap::color, MaterialMap::emissive, MaterialMap::specularColor,
                                             MaterialMap::sheenColor, materialMapCount);

/// A map that is read for its alpha alone counts too, so that it can share the texture of its layer's colour.
inline constexpr MapSet srgbMaps = colorMaps | mapSetOf(MaterialMap::specular, MaterialMap::sheenRoughness);

/// The maps that would change how it looks, if it had them.
MapSet mapsReadBy(const Material& material);

bool isGlass(const Material& material);

/// The state of a sampler object.
struct MapSampler {
    static constexpr std::size_t count = 18;

    Wrap wrapU = Wrap::repeat;
    Wrap wrapV = Wrap::repeat;
    bool pixelated = false;

    std::size_t number() const {
        return 6 * static_cast<std::size_t>(wrapU) + 2 * static_cast<std::size_t>(wrapV) + (pixelated ? 1 : 0);
    }
};

struct MaterialPlan {
    /// Of the 16 that OpenGL ES 3.0 guarantees a fragment shader. Lighting has the others.
    static constexpr std::size_t maxSamplers = 8;

    /// A texture with a sampler. Maps that agree in both share one.
    struct Binding {
        std::size_t map; ///< the first that has it
        MapSampler sampler;
    };

    struct Defines {
        std::string text;
        Id id;
    };

    static MaterialPlan of(const CatalogSurface& surface);

    /// With more than `maxSamplers`, the last sampler is of an array texture that holds the rest.
    std::vector<Binding> bindings;
    bool hasArray() const { return bindings.size() > maxSamplers; }
    std::size_t ownSamplers() const { return hasArray() ? maxSamplers - 1 : bindings.size(); }

    Defines shaded;
    Defines depthOnly;
    bool hasBlock = false; ///< whether its shader reads a `MaterialBlock`
    bool layered = false;  ///< whether it has more than the G-buffer holds
    bool readsTangents = false;
    bool readsSecondUvs = false;

    // Of glass.
    bool solid = false;    ///< it has a volume or opaque parts, so it must hide its own far side
    bool refracts = false; ///< it needs a copy of the scene
};

} // namespace orrery
