#include "gltf_material_write.hpp"

#include "gltf_material.hpp"

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

/// Writes only what differs from glTF's defaults, so an extension appears only where it changes something.
class MaterialWriter final : public GltfProperties {
public:
    MaterialWriter(GltfMaterialLists& lists, const Material& material, const Model::MapImages& images,
                   bool hasSecondUvs)
        : lists_(lists), in_(material), images_(images), hasSecondUvs_(hasSecondUvs) {}

    nlohmann::json write() {
        Material withinOne = in_;
        const auto takeGain = [](Color& color) {
            const float gain = std::max({color.r, color.g, color.b, 1.f});
            color = {color.r / gain, color.g / gain, color.b / gain, color.a};
            return gain;
        };
        const float gain = takeGain(withinOne.color);
        float emissiveStrength = takeGain(withinOne.emissive);
        if (in_.blend != Blend::mask) withinOne.maskCutoff = Material{}.maskCutoff;
        describeGltfMaterial(withinOne, emissiveStrength, *this);

        if (in_.twoSided) out_["doubleSided"] = true;
        if (in_.blend != Blend::opaque) out_["alphaMode"] = in_.blend == Blend::mask ? "MASK" : "BLEND";
        if (in_.shading == Shading::blinnPhong) {
            // Converts a Blinn-Phong exponent to a roughness: Walter and others, "Microfacet Models for Refraction
            // through Rough Surfaces", 2007.
            out_["pbrMetallicRoughness"]["roughnessFactor"] = std::sqrt(std::sqrt(2 / (double{in_.shininess} + 2)));
        }
        if (in_.shading != Shading::physical)
            out_["extras"] = {{specularKey, in_.specular}, {shininessKey, in_.shininess}};
        if (gain > 1) out_["extras"][gainKey] = gain;
        if (in_.blend == Blend::additive) out_["extras"][additiveKey] = true;
        if (in_.reflection == Reflection::live) out_["extras"][liveKey] = true;
        if (in_.shading == Shading::unlit) {
            enter("extensions", "KHR_materials_unlit");
            object() = nlohmann::json::object();
        }
        return std::move(out_);
    }

    void enter(const char* first, const char* second) override {
        first_ = first;
        second_ = second;
    }

    void number(const char* key, float& value, float standard, GltfRange /*range*/) override {
        if (value != standard) object()[key] = value;
    }

    void color(const char* key, Color& value, Color standard, std::size_t channels, GltfRange /*range*/) override {
        if (channels == 3) standard.a = value.a;
        if (value == standard) return;
        object()[key] = {value.r, value.g, value.b};
        if (channels == 4) object()[key].push_back(value.a);
    }

    void map(const char* key, MaterialMap map, const char* numberKey, float* value) override {
        const std::optional<std::uint32_t> image = images_[map];
        if (!image) return;
        const TexturePlacement& placement = in_.placements[map];
        nlohmann::json& info = object()[key];
        info["index"] = addTexture(*image, placement);
        if (placement.secondUvs && hasSecondUvs_) info["texCoord"] = 1;
        if (value != nullptr && *value != 1) info[numberKey] = *value;

        nlohmann::json transform;
        if (placement.offset != Vec2{0}) transform["offset"] = {placement.offset.x, placement.offset.y};
        if (placement.scale != Vec2{1}) transform["scale"] = {placement.scale.x, placement.scale.y};
        if (placement.rotation != 0) transform["rotation"] = placement.rotation;
        if (transform.is_null()) return;
        info["extensions"]["KHR_texture_transform"] = transform;
        lists_.useExtension("KHR_texture_transform");
    }

private:
    /// The object that was entered, which is made on first use.
    nlohmann::json& object() {
        if (second_ == nullptr) return first_ != nullptr ? out_[first_] : out_;
        lists_.useExtension(second_);
        return out_[first_][second_];
    }

    int addTexture(std::uint32_t image, const TexturePlacement& placement) {
        const Wrap wrapU = placement.wrapU.value_or(in_.wrap);
        const Wrap wrapV = placement.wrapV.value_or(in_.wrap);
        const bool pixelated = placement.pixelated.value_or(in_.pixelated);
        nlohmann::json texture{{"source", image}};
        if (pixelated || wrapU != Wrap::repeat || wrapV != Wrap::repeat) {
            nlohmann::json sampler{{"wrapS", gltfWraps[static_cast<std::size_t>(wrapU)]},
                                   {"wrapT", gltfWraps[static_cast<std::size_t>(wrapV)]}};
            if (pixelated) sampler["magFilter"] = gltfNearestFilter;
            texture["sampler"] = lists_.addOnce("samplers", std::move(sampler));
        }
        return lists_.addOnce("textures", std::move(texture));
    }

    GltfMaterialLists& lists_;
    const Material& in_;
    const Model::MapImages& images_;
    bool hasSecondUvs_;
    nlohmann::json out_ = nlohmann::json::object();
    const char* first_ = nullptr;
    const char* second_ = nullptr;
};

} // namespace

int GltfMaterialLists::add(const Material& material, const Model::MapImages& images, bool hasSecondUvs) {
    return addOnce("materials", MaterialWriter{*this, material, images, hasSecondUvs}.write());
}

int GltfMaterialLists::addOnce(const char* list, nlohmann::json item) {
    nlohmann::json& items = lists_[list];
    const auto [known, isNew] = indices_.try_emplace(list + item.dump(), static_cast<int>(items.size()));
    if (isNew) items.push_back(std::move(item));
    return known->second;
}

void GltfMaterialLists::addTo(nlohmann::json& root) const {
    root.update(lists_);
    for (const std::string& name : extensions_) root["extensionsUsed"].push_back(name);
}

} // namespace orrery
