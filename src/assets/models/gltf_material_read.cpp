#include "gltf_material_read.hpp"

#include "gltf_material.hpp"

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

/// Stands for an infinite index of refraction, which glTF writes as 0. It reflects 99.96% of the light head-on.
constexpr float mirrorIor = 10000;

class MaterialReader final : public GltfProperties {
public:
    MaterialReader(GltfSource& source, GltfImages& images, int index)
        : source_(source),
          images_(images),
          index_(index),
          json_(gltfItem(gltfMember(source.json, "materials"), index)) {}

    Result<GltfMaterial> read() {
        if (json_.is_null()) {
            if (index_ >= 0) source_.warn(concat("material ", index_, " is not there"));
            return GltfMaterial{
                {.shading = Shading::physical, .color = white * 0.8f, .specular = 0, .roughness = 0.6f}};
        }
        Material& material = out_.material;
        float emissiveStrength = 1;
        describeGltfMaterial(material, emissiveStrength, *this);
        material.emissive = material.emissive * emissiveStrength;
        material.ior = material.ior == 0 ? mirrorIor : std::clamp(material.ior, 1.f, mirrorIor);
        material.occlusionStrength = std::clamp(material.occlusionStrength, 0.f, 1.f);
        readSpecularGlossiness();
        readModes();
        shareColorSampler();

        const auto isFinite = [](Color it) { return std::isfinite(double{it.r} + it.g + it.b); };
        if (isOutOfRange_ || !isFinite(material.color) || !isFinite(material.emissive))
            return fail("a material has a number that is out of range");
        return out_;
    }

    void enter(const char* first, const char* second) override {
        object_ = &json_;
        for (const char* key : {first, second}) {
            if (key != nullptr) object_ = &objectIn(*object_, key);
        }
    }

    void number(const char* key, float& value, float standard, GltfRange range) override {
        value = numberIn(*object_, key, standard, range);
    }

    void color(const char* key, Color& value, Color standard, std::size_t channels, GltfRange range) override {
        std::array numbers{standard.r, standard.g, standard.b, standard.a};
        readList(*object_, key, std::span{numbers}.first(channels), range);
        value = {numbers[0], numbers[1], numbers[2], numbers[3]};
    }

    void map(const char* key, MaterialMap map, const char* numberKey, float* value) override {
        const nlohmann::json& info = objectIn(*object_, key);
        if (info.is_null() || (isGlossy() && isReplacedByGlossiness(map) && !readsGlossiness_)) return;
        if (value != nullptr) *value = numberIn(info, numberKey, 1);
        const nlohmann::json& texture = gltfItem(gltfMember(source_.json, "textures"), gltfMember(info, "index"));
        if (texture.is_null()) complain(key, " refers to a texture that is not there");
        out_.images[map] = images_.of(texture);

        constexpr GltfRange sets{0, 255};
        const nlohmann::json& transform = objectIn(objectIn(info, "extensions"), "KHR_texture_transform");
        out_.uvSets[map] = static_cast<int>(numberIn(transform, "texCoord", numberIn(info, "texCoord", 0, sets), sets));
        std::array<float, 4> numbers{0, 0, 1, 1};
        readList(transform, "offset", std::span{numbers}.first(2));
        readList(transform, "scale", std::span{numbers}.last(2));

        const nlohmann::json& sampler = gltfItem(gltfMember(source_.json, "samplers"), gltfMember(texture, "sampler"));
        if (texture.is_null()) return;
        out_.material.placements[map] = {.offset = {numbers[0], numbers[1]},
                                         .scale = {numbers[2], numbers[3]},
                                         .rotation = numberIn(transform, "rotation", 0),
                                         .wrapU = wrapIn(sampler, "wrapS"),
                                         .wrapV = wrapIn(sampler, "wrapT"),
                                         .pixelated = codeIn(sampler, "magFilter") == gltfNearestFilter};
    }

private:
    static constexpr const char* specularGlossiness = "KHR_materials_pbrSpecularGlossiness";

    static int codeIn(const nlohmann::json& sampler, const char* key) {
        const nlohmann::json& code = gltfMember(sampler, key);
        return code.is_number_integer() ? code.get<int>() : 0;
    }

    static Wrap wrapIn(const nlohmann::json& sampler, const char* key) {
        const int code = codeIn(sampler, key);
        for (const Wrap wrap : {Wrap::clamp, Wrap::mirror}) {
            if (code == gltfWraps[static_cast<std::size_t>(wrap)]) return wrap;
        }
        return Wrap::repeat;
    }

    static bool isReplacedByGlossiness(MaterialMap map) {
        return map == MaterialMap::color || map == MaterialMap::metalRough || map == MaterialMap::specular ||
               map == MaterialMap::specularColor;
    }

    bool has(const char* extension) const { return gltfMember(gltfMember(json_, "extensions"), extension).is_object(); }
    bool isGlossy() const { return has(specularGlossiness); }

    void complain(const char* key, const char* fault) { source_.warn(concat("material ", index_, ": ", key, fault)); }

    const nlohmann::json& objectIn(const nlohmann::json& object, const char* key) {
        const nlohmann::json& member = gltfMember(object, key);
        if (member.is_object() || member.is_null()) return member;
        complain(key, " is not an object");
        return gltfMember(member, key); // which is null
    }

    float floatOf(const nlohmann::json& number, GltfRange range) {
        const auto value = number.get<double>();
        isOutOfRange_ = isOutOfRange_ || (range.least < 0 && std::abs(value) > range.most);
        return static_cast<float>(std::clamp<double>(value, range.least, range.most));
    }

    float numberIn(const nlohmann::json& object, const char* key, float standard, GltfRange range = {}) {
        const nlohmann::json& member = gltfMember(object, key);
        if (member.is_number()) return floatOf(member, range);
        if (!member.is_null()) complain(key, " is not a number");
        return standard;
    }

    void readList(const nlohmann::json& object, const char* key, std::span<float> numbers, GltfRange range = {}) {
        const nlohmann::json& list = gltfMember(object, key);
        bool fits = list.is_array() && list.size() == numbers.size();
        for (std::size_t i = 0; fits && i < numbers.size(); ++i) fits = list[i].is_number();
        for (std::size_t i = 0; fits && i < numbers.size(); ++i) numbers[i] = floatOf(list[i], range);
        if (!fits && !list.is_null()) complain(key, concat(" is not a list of ", numbers.size(), " numbers").c_str());
    }

    /// With an infinite index of refraction, a dielectric's specular colour is its whole reflectance head-on, and its
    /// diffuse light is what the largest channel leaves. That is the specular-glossiness model, so the conversion is
    /// exact: see "Specular-glossiness materials" in KHR_materials_specular.
    void readSpecularGlossiness() {
        if (!isGlossy()) return;
        constexpr GltfRange share{0, 1};
        Material& material = out_.material;
        readsGlossiness_ = true;
        material.metallic = 0;
        material.ior = mirrorIor;
        material.dielectric.strength = 1;
        enter("extensions", specularGlossiness);
        color("diffuseFactor", material.color, white, 4, share);
        color("specularFactor", material.dielectric.color, white, 3, share);
        map("diffuseTexture", MaterialMap::color, nullptr, nullptr);
        map("specularGlossinessTexture", MaterialMap::specularColor, nullptr, nullptr);

        const float glossiness = numberIn(*object_, "glossinessFactor", 1, share);
        const std::optional<std::uint32_t> both = out_.images[MaterialMap::specularColor];
        const auto roughness = both ? images_.roughnessFromGlossiness(*both, glossiness) : std::nullopt;
        material.roughness = roughness ? 1 : 1 - glossiness;
        if (!roughness) return;
        out_.images[MaterialMap::metalRough] = roughness;
        out_.uvSets[MaterialMap::metalRough] = out_.uvSets[MaterialMap::specularColor];
        material.placements[MaterialMap::metalRough] = material.placements[MaterialMap::specularColor];
    }

    void readModes() {
        Material& material = out_.material;
        const auto isTrue = [](const nlohmann::json& value) { return value.is_boolean() && value.get<bool>(); };
        const nlohmann::json& extras = gltfMember(json_, "extras"); // another program's may use the same keys
        const auto extra = [&](const char* key, float standard) {
            return gltfMember(extras, key).is_number() ? numberIn(extras, key, standard) : standard;
        };
        material.shading = gltfMember(extras, specularKey).is_null() ? Shading::physical : Shading::blinnPhong;
        if (has("KHR_materials_unlit")) material.shading = Shading::unlit;
        material.color = material.color * extra(gainKey, 1);
        material.specular = extra(specularKey, 0);
        material.shininess = extra(shininessKey, 32);
        if (isTrue(gltfMember(extras, liveKey))) material.reflection = Reflection::live;
        material.twoSided = isTrue(gltfMember(json_, "doubleSided"));

        const std::string_view mode = gltfText(gltfMember(json_, "alphaMode"));
        if (mode == "MASK") material.blend = Blend::mask;
        if (mode == "BLEND") material.blend = isTrue(gltfMember(extras, additiveKey)) ? Blend::additive : Blend::alpha;
    }

    /// The colour map's sampler becomes the material's, and a placement keeps only what differs from that. A game that
    /// sets `Material::pixelated` or `wrap` then changes the maps that agree.
    void shareColorSampler() {
        Material& material = out_.material;
        const TexturePlacement& ofColor = material.placements[MaterialMap::color];
        material.pixelated = ofColor.pixelated.value_or(false);
        material.wrap = ofColor.wrapU.value_or(Wrap::repeat);
        if (material.wrap == Wrap::clamp && ofColor.wrapV != Wrap::clamp) material.wrap = Wrap::repeat;
        for (TexturePlacement& placement : material.placements.all) {
            if (placement.wrapU == material.wrap) placement.wrapU.reset();
            if (placement.wrapV == material.wrap) placement.wrapV.reset();
            if (placement.pixelated == material.pixelated) placement.pixelated.reset();
        }
    }

    GltfSource& source_;
    GltfImages& images_;
    int index_;
    const nlohmann::json& json_;
    const nlohmann::json* object_ = nullptr; ///< the one that was entered
    GltfMaterial out_;
    bool isOutOfRange_ = false;
    bool readsGlossiness_ = false;
};

} // namespace

Result<GltfMaterial> readGltfMaterial(GltfSource& source, GltfImages& images, int index) {
    return MaterialReader{source, images, index}.read();
}

} // namespace orrery
