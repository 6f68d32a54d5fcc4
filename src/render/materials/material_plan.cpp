#include "material_plan.hpp"

#include "catalog_surface.hpp"

#include <orrery/core/text.hpp>

namespace orrery {
namespace {

constexpr std::array<const char*, materialMapCount> mapMacros{"COLOR",
                                                              "NORMAL",
                                                              "EMISSIVE",
                                                              "METAL_ROUGH",
                                                              "OCCLUSION",
                                                              "SPECULAR",
                                                              "SPECULAR_COLOR",
                                                              "CLEARCOAT",
                                                              "CLEARCOAT_ROUGHNESS",
                                                              "CLEARCOAT_NORMAL",
                                                              "SHEEN_COLOR",
                                                              "SHEEN_ROUGHNESS",
                                                              "TRANSMISSION",
                                                              "THICKNESS",
                                                              "IRIDESCENCE",
                                                              "IRIDESCENCE_THICKNESS",
                                                              "ANISOTROPY"};

constexpr std::array<const char*, MaterialPlan::maxSamplers> mapSamplerNames{
    "colorTexture",    "normalTexture",   "emissiveTexture", "metalRoughTexture",
    "orreryLayerMap0", "orreryLayerMap1", "orreryLayerMap2", "orreryLayerMap3"};

/// A layer that a shader compiles only where the material has it.
struct OptionalLayer {
    const char* macro;
    bool present;
    MapSet maps;
};

std::array<OptionalLayer, 6> optionalLayersOf(const Material& m) {
    using enum MaterialMap;
    const bool pbr = m.shading == Shading::physical;
    const Color fibres = m.sheen.color;
    return {{
        {"CLEARCOAT", pbr && m.clearcoat.strength > 0, mapSetOf(clearcoat, clearcoatRoughness, clearcoatNormal)},
        {"SHEEN", pbr && fibres.r + fibres.g + fibres.b > 0, mapSetOf(sheenColor, sheenRoughness)},
        {"GLASS", isGlass(m), mapSetOf(transmission)},
        {"VOLUME", isGlass(m) && m.transmission.thickness > 0, mapSetOf(thickness)},
        {"IRIDESCENCE", pbr && m.iridescence.strength > 0, mapSetOf(iridescence, iridescenceThickness)},
        {"ANISOTROPY", pbr && m.anisotropy.strength > 0, mapSetOf(anisotropy)},
    }};
}

bool movesImage(const TexturePlacement& placement) {
    return placement.offset != Vec2{0} || placement.scale != Vec2{1} || placement.rotation != 0;
}

/// Returns the number of the map's binding.
std::size_t bindMap(const CatalogSurface& surface, std::size_t map, std::vector<MaterialPlan::Binding>& bindings) {
    const Material& m = surface.material;
    const TexturePlacement& placement = m.placements.all[map];
    const MapSampler sampler{placement.wrapU.value_or(m.wrap), placement.wrapV.value_or(m.wrap),
                             placement.pixelated.value_or(m.pixelated)};
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        const std::size_t other = bindings[i].map;
        if (surface.maps[other] == surface.maps[map] && surface.premultiplied[other] == surface.premultiplied[map] &&
            bindings[i].sampler.number() == sampler.number())
            return i;
    }
    bindings.push_back({map, sampler});
    return bindings.size() - 1;
}

using MapBindings = std::array<std::size_t, materialMapCount>;

/// The macros of shaders/material_maps.glsl, after `text`.
MaterialPlan::Defines defineMaps(std::string text, const Material& material, const MaterialPlan& plan, MapSet maps,
                                 const MapBindings& bound) {
    if (plan.hasBlock) text += "#define ORRERY_MATERIAL_BLOCK\n";
    if (plan.hasArray()) text += "#define ORRERY_MAP_ARRAY\n";
    for (std::size_t map = 0; map < materialMapCount; ++map) {
        const std::string define = concat("#define ORRERY_", mapMacros[map]);
        if ((maps >> map & 1) == 0) {
            if (plan.hasBlock) text += define + "_MAP vec4(1.0)\n";
            continue;
        }
        const TexturePlacement& placement = material.placements.all[map];
        std::string uv = placement.secondUvs ? "orrerySecondUv" : "meshUv";
        if (movesImage(placement)) uv = concat("orreryPlaced(", uv, ",", map, ")");
        const auto [wrapU, wrapV, pixelated] = plan.bindings[bound[map]].sampler;
        // Trilinear filtering is wider than a pixel, so half a level less is closer to what a path tracer shows.
        const bool sharpened = map == CatalogSurface::colorMap && material.shading == Shading::physical && !pixelated;
        text += concat(define, "_UV ", uv, "\n", define, "_MAP ");
        text +=
            bound[map] < plan.ownSamplers()
                ? concat("texture(", mapSamplerNames[bound[map]], ",", uv, sharpened ? ",-0.5)\n" : ")\n")
                : concat("orreryArrayTexel(", uv, ",", bound[map] - plan.ownSamplers(), ",ivec2(",
                         static_cast<int>(wrapU), ",", static_cast<int>(wrapV), pixelated ? "),true)\n" : "),false)\n");
    }
    const Id id = Id::of(text);
    return {std::move(text), id};
}

void planGlass(const Material& m, MapSet maps, MaterialPlan& plan) {
    constexpr float minClearShare = 0.9f;     // of the base that lets light through; with less, a far side would show
    constexpr float maxClearRoughness = 0.1f; // its blur is under two pixels in a view of 1,080 rows
    plan.solid = m.transmission.thickness > 0 || (maps & mapSetOf(MaterialMap::transmission)) != 0 ||
                 m.transmission.strength * (1 - m.metallic) < minClearShare;
    plan.refracts = plan.solid || (m.roughness > maxClearRoughness && m.ior > 1) || m.shader;
}

} // namespace

bool isGlass(const Material& material) {
    return material.shading == Shading::physical && material.transmission.strength > 0 &&
           material.blend != Blend::additive;
}

MapSet mapsReadBy(const Material& material) {
    using enum MaterialMap;
    MapSet maps = mapSetOf(color, emissive);
    if (material.shading == Shading::unlit) return maps;
    maps |= mapSetOf(normal, metalRough, occlusion);
    if (material.reflection == Reflection::sphereMap) maps |= mapSetOf(materialMapCount);
    if (material.shading == Shading::physical) maps |= mapSetOf(specular, specularColor);
    for (const OptionalLayer& layer : optionalLayersOf(material)) maps |= layer.present ? layer.maps : 0;
    return maps;
}

MaterialPlan MaterialPlan::of(const CatalogSurface& surface) {
    using enum MaterialMap;
    const Material& m = surface.material;
    MaterialPlan plan;
    MapSet maps = 0;
    MapBindings bound{};
    // The maps in sRGB come first, so that the array holds only numbers.
    for (const MapSet kind : {srgbMaps, ~srgbMaps}) {
        for (std::size_t map = 0; map < materialMapCount; ++map) {
            if ((kind >> map & 1) == 0 || surface.maps[map] == CatalogSurface::none) continue;
            maps |= mapSetOf(map);
            bound[map] = bindMap(surface, map, plan.bindings);
            plan.hasBlock = plan.hasBlock || movesImage(m.placements.all[map]);
            plan.readsSecondUvs = plan.readsSecondUvs || m.placements.all[map].secondUvs;
        }
    }

    std::string layers;
    for (const OptionalLayer& layer : optionalLayersOf(m))
        layers += layer.present ? concat("#define ORRERY_", layer.macro, "\n") : "";
    const bool ownDielectric = m.ior != Material{}.ior || m.dielectric.strength != 1 || m.dielectric.color != white ||
                               (maps & mapSetOf(specular, specularColor)) != 0;
    plan.layered = m.shading == Shading::physical && (ownDielectric || !layers.empty());
    if (plan.layered) layers += "#define ORRERY_LAYERED\n";
    plan.hasBlock = plan.hasBlock || plan.layered || (maps & mapSetOf(occlusion)) != 0;
    plan.readsTangents = (maps & mapSetOf(normal, clearcoatNormal)) != 0 || m.anisotropy.strength > 0;
    plan.shaded = defineMaps(std::move(layers), m, plan, maps, bound);

    // All that casts a whole shadow shares one shader for it.
    MapSet shaping = m.blend == Blend::mask ? maps & mapSetOf(color) : 0;
    if (surface.glass) {
        planGlass(m, maps, plan);
        shaping |= maps & mapSetOf(metalRough, transmission);
    }
    if (shaping != 0 || surface.glass)
        plan.depthOnly = defineMaps(surface.glass ? "#define ORRERY_GLASS_SHADOW\n" : "", m, plan, shaping, bound);
    return plan;
}

} // namespace orrery
