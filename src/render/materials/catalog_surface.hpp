#pragma once

#include "material_plan.hpp"

namespace orrery {

/// A material with its names looked up, as the `Catalog` keeps it.
struct CatalogSurface {
    static constexpr std::uint32_t none = UINT32_MAX;

    /// Its maps are in the order of `MaterialMap`, and then comes the sphere map.
    static constexpr auto colorMap = static_cast<std::size_t>(MaterialMap::color);
    static constexpr auto emissiveMap = static_cast<std::size_t>(MaterialMap::emissive);
    static constexpr std::size_t sphereMap = materialMapCount;
    static constexpr std::size_t mapCount = sphereMap + 1;

    /// What stands in for it in one of its model's variants.
    struct Variant {
        Id name;
        std::uint32_t material;
    };

    Material material;
    std::array<std::uint32_t, mapCount> maps{}; ///< in the catalog's textures, or `none`
    std::uint32_t shader = none;                ///< its position on the shelf

    /// Copies of the maps of light, weighted by the colour map's opacity; `none` where all of that is opaque.
    std::array<std::uint32_t, mapCount> premultiplied{};

    std::vector<Variant> variants{};

    /// Whether light passes through it. It is then sorted with the transparent models, whatever its blend mode.
    bool glass = false;

    MaterialPlan plan{};

    /// Whether a draw with this blend mode takes the map's premultiplied copy. One that ignores opacity cannot, since
    /// it shows the colours that are stored under none.
    bool premultiplies(std::size_t map, Blend blend) const {
        return premultiplied[map] != none &&
               (blend >= Blend::alpha || (blend == Blend::mask && material.maskCutoff > 0));
    }
};

} // namespace orrery
