#include "../resources/catalog.hpp"

#include <orrery/core/assert.hpp>
#include <orrery/core/hash.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr bool holdsData(std::size_t map) {
    return map == CatalogSurface::normalMap || map == CatalogSurface::metalRoughMap;
}

} // namespace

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
    return {holdsData(map) ? nullptr : &placeholderImage_};
}

/// Each of `sources` that has an image is used in place of the one that the material names.
Catalog::Surface Catalog::surfaceOf(const Material& material, Sources sources) {
    Surface surface{material, {}, assets_.shaders.position(material.shader)};
    if (material.shader && surface.shader == none) missing_.report("shader", material.shader);
    const std::array names{material.texture, material.normalMap, material.emissiveMap, material.metalRoughMap,
                           material.sphereMap};
    surface.maps.fill(none);
    surface.premultiplied.fill(none);
    for (std::size_t map = 0; map < Surface::mapCount; ++map) {
        if (sources[map].image == nullptr) sources[map] = sourceOf(names[map], map);
        const Source source = sources[map];
        const Source coverage = sources[Surface::colorMap];
        if (source.image == nullptr) continue;

        // Even for an opaque material, which a tint can make transparent.
        if ((map == Surface::colorMap || map == Surface::emissiveMap) && hasOpacity(coverage) &&
            coverage.image->size() == source.image->size())
            surface.premultiplied[map] = textureOf(source, false, coverage);
        surface.maps[map] = surface.premultiplies(map, material.blend) ? surface.premultiplied[map]
                                                                       : textureOf(source, holdsData(map), {});
    }
    return surface;
}

void Catalog::addMaterials(const Model& model, const Model::Surface& surface, std::uint32_t revision) {
    Sources sources;
    const std::array own{surface.image, surface.normalImage, surface.emissiveImage, surface.metalRoughImage};
    for (std::size_t map = 0; map < own.size(); ++map) {
        const std::uint32_t image = own[map].value_or(none);
        ORRERY_ASSERT(image == none || image < model.images.size(), "A model's surface has an image that is not there");
        if (image != none) sources[map] = {&model.images[image], hashOf(revision, image)};
    }
    materials_.push_back(surfaceOf(surface.material, sources));
}

std::uint32_t Catalog::variantOf(std::uint32_t material, Id variant) {
    for (const Surface::Variant& known : materials_[material].variants) {
        if (known.name == variant) return known.material;
    }
    return material;
}

} // namespace orrery
