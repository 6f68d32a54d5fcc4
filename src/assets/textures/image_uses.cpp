#include "image_uses.hpp"

namespace orrery::blocks {
namespace {

class UseSurvey {
public:
    explicit UseSurvey(const ImageHolder& holder) : holder_(holder) {}

    /// `own` are the images that its model gives it, which replace those that it names.
    void visit(const Material& material, const Model::MapImages& own, bool inHolder) {
        const PerMaterialMap<Id> names = material.maps();
        for (std::size_t map = 0; map < materialMapCount; ++map) {
            const bool isIt = holder_.modelImage ? inHolder && own.all[map] == holder_.modelImage
                                                 : !own.all[map] && names.all[map] == holder_.name;
            if (isIt) note(material, static_cast<MaterialMap>(map));
        }
    }

    ImageUses uses() const {
        ImageUses uses = uses_;
        if (blended_) uses.maskCutoff = 0;
        return uses;
    }

private:
    void note(const Material& material, MaterialMap map) {
        if (material.placements[map].pixelated.value_or(material.pixelated)) uses_.pixelated = true;
        switch (map) {
        case MaterialMap::normal:
        case MaterialMap::clearcoatNormal: uses_.asNormals = true; break;
        case MaterialMap::color:
            if (material.blend >= Blend::alpha) blended_ = true;
            if (material.blend == Blend::mask && material.maskCutoff > 0 && material.maskCutoff <= material.color.a)
                uses_.maskCutoff = material.maskCutoff / material.color.a;
            break;
        case MaterialMap::emissive: break;
        default: uses_.asOtherData = true;
        }
    }

    const ImageHolder& holder_;
    ImageUses uses_;
    bool blended_ = false;
};

template <class Asset> bool isOnShelf(const Shelf<Asset>& shelf, const ImageHolder& holder) {
    const std::uint32_t position = shelf.position(holder.name);
    return position != detail::IdMap::none && shelf.entries()[position].revision == holder.revision;
}

} // namespace

bool ImageHolder::isStillIn(const Assets& assets) const {
    return modelImage ? isOnShelf(assets.models, *this) : isOnShelf(assets.images, *this);
}

std::optional<ImageHolder> holderOf(const Assets& assets, const Image* image) {
    for (const auto& entry : assets.images.entries()) {
        if (&entry.asset == image) return ImageHolder{entry.name, entry.revision};
    }
    for (const auto& entry : assets.models.entries()) {
        for (std::size_t i = 0; i < entry.asset.images.size(); ++i) {
            if (&entry.asset.images[i] == image) return ImageHolder{entry.name, entry.revision, i};
        }
    }
    return std::nullopt;
}

ImageUses usesOf(const Assets& assets, const ImageHolder& holder) {
    UseSurvey survey{holder};
    for (const auto& entry : assets.materials.entries()) survey.visit(entry.asset, {}, false);
    for (const auto& entry : assets.models.entries()) {
        const bool inHolder = entry.name == holder.name;
        if (holder.modelImage && !inHolder) continue;
        for (const Model::Surface& surface : entry.asset.surfaces) {
            survey.visit(surface.material, surface.images(), inHolder);
            for (const Model::VariantMaterial& variant : surface.variants)
                survey.visit(variant.material, variant.images, inHolder);
        }
    }
    return survey.uses();
}

} // namespace orrery::blocks
