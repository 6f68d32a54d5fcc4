#include "../resources/catalog.hpp"

#include <orrery/core/assert.hpp>
#include <orrery/core/hash.hpp>

#include <algorithm>

namespace orrery {

std::uint32_t Catalog::textureOf(Source source, bool linear, Source coverage) {
    const auto [entry, isNew] = textureNumbers_.try_emplace(hashOf(source.key, linear, coverage.key),
                                                            static_cast<std::uint32_t>(textures_.size()));
    if (isNew) textures_.push_back({source.image, entry->first, 0, linear, coverage.image});
    return entry->second;
}

bool Catalog::isTexture(std::uint32_t revision) const {
    const auto has = [&](bool linear, std::uint64_t coverage) {
        return textureNumbers_.contains(hashOf(std::uint64_t{revision}, linear, coverage));
    };
    return has(false, 0) || has(true, 0) || has(false, revision);
}

bool Catalog::hasOpacity(Source source) {
    if (source.image == nullptr) return false;
    const auto [known, isNew] = earlierOpacities_.try_emplace(source.key, 255u);
    if (isNew) {
        for (const Pixel pixel : source.image->pixels())
            known->second = std::min<std::uint32_t>(known->second, pixel.a);
    }
    leastOpacities_.try_emplace(source.key, known->second);
    return known->second < 255;
}

Catalog::Source Catalog::sourceOf(Id name, std::size_t map) {
    if (!name) return {};
    if (const std::uint32_t position = assets_.images.position(name); position != none) {
        const auto& image = assets_.images.entries()[position];
        return {&image.asset, image.revision};
    }
    missing_.report("image", name);
    return {(colorMaps >> map & 1) != 0 ? &placeholderImage_ : nullptr};
}

/// Each of `sources` that has an image is used in place of the one that the material names.
Catalog::Surface Catalog::surfaceOf(const Material& material, Sources sources) {
    Surface surface{material, {}, assets_.shaders.position(material.shader)};
    if (material.shader && surface.shader == none) missing_.report("shader", material.shader);
    const PerMaterialMap<Id> names = material.maps();
    const MapSet read = mapsReadBy(material);
    surface.maps.fill(none);
    surface.premultiplied.fill(none);
    for (std::size_t map = 0; map < Surface::mapCount; ++map) {
        if (sources[map].image == nullptr)
            sources[map] = sourceOf(map == Surface::sphereMap ? material.sphereMap : names.all[map], map);
        const Source source = sources[map];
        const Source coverage = sources[Surface::colorMap];
        if (source.image == nullptr || (read >> map & 1) == 0) continue;

        const auto use = [&](Source opacity) {
            const std::uint32_t texture = textureOf(source, (srgbMaps >> map & 1) == 0, opacity);
            textures_[texture].uses |= 1u << map;
            return texture;
        };
        // Even for an opaque material, which a tint can make transparent.
        if ((map == Surface::colorMap || map == Surface::emissiveMap) && hasOpacity(coverage) &&
            coverage.image->size() == source.image->size())
            surface.premultiplied[map] = use(coverage);
        surface.maps[map] = surface.premultiplies(map, material.blend) ? surface.premultiplied[map] : use({});
    }
    surface.glass = isGlass(material);
    surface.plan = MaterialPlan::of(surface);
    return surface;
}

/// The surface's own material comes first, and then those of its variants.
void Catalog::addMaterials(const Model& model, const Model::Surface& surface, std::uint32_t revision) {
    const auto add = [&](const Material& material, const Model::MapImages& images) {
        Sources sources;
        for (std::size_t map = 0; map < materialMapCount; ++map) {
            const std::uint32_t image = images.all[map].value_or(none);
            ORRERY_ASSERT(image == none || image < model.images.size(),
                          "A model's surface has an image that is not there");
            if (image != none) sources[map] = {&model.images[image], hashOf(revision, image)};
        }
        materials_.push_back(surfaceOf(material, sources));
        return static_cast<std::uint32_t>(materials_.size() - 1);
    };
    const std::uint32_t own = add(surface.material, surface.images());
    std::vector<Surface::Variant> variants(model.variants.size());
    for (std::size_t i = 0; i < variants.size(); ++i) variants[i] = {Id::of(model.variants[i]), own};
    for (const Model::VariantMaterial& other : surface.variants) {
        const std::uint32_t material = add(other.material, other.images);
        for (const std::uint32_t variant : other.variants) {
            ORRERY_ASSERT(variant < variants.size(), "A model's surface has a variant that is not there");
            variants[variant].material = material;
        }
    }
    materials_[own].variants = std::move(variants);
}

std::uint32_t Catalog::variantOf(std::uint32_t material, Id variant) {
    const std::span variants = materials_[material].variants;
    for (const Surface::Variant& known : variants) {
        if (known.name == variant) return known.material;
    }
    // A model that has none is passed over, since one look may be that of a whole world.
    if (variant && !variants.empty()) missing_.report("variant", variant);
    return material;
}

} // namespace orrery
