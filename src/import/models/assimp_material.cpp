#include "assimp.hpp"

#include "../side_files.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>

namespace orrery {
namespace {

std::optional<float> numberIn(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    float number = 0;
    if (material.Get(key, type, index, number) != aiReturn_SUCCESS || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<Color> colorIn(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    aiColor3D color;
    if (material.Get(key, type, index, color) != aiReturn_SUCCESS || !std::isfinite(color.r + color.g + color.b))
        return std::nullopt;
    return Color{color.r, color.g, color.b};
}

/// Warns of the kinds of texture map that are not read.
void nameUnreadMaps(Conversion& conversion, const aiMaterial& material, const ClassicMaterial& classic) {
    const auto leaveOut = [&](aiTextureType type, const char* name) {
        if (material.GetTextureCount(type) > 0) conversion.leaveOut(name, " maps");
    };
    if (!classic.physical) leaveOut(aiTextureType_SPECULAR, "specular");
    if (!classic.roughnessMap) leaveOut(aiTextureType_SHININESS, "shininess");
    leaveOut(aiTextureType_DISPLACEMENT, "displacement");
    leaveOut(aiTextureType_REFLECTION, "reflection");
    if (material.GetTextureCount(aiTextureType_DIFFUSE) > 1) conversion.leaveOut("layers of texture past the first");
}

Result<Texture> textureOfEmbedded(const aiTexture& embedded, std::string_view label) {
    if (embedded.mHeight == 0) // it is a file
        return decodeTexture({reinterpret_cast<const std::uint8_t*>(embedded.pcData), embedded.mWidth}, label);
    if (embedded.mWidth == 0 || std::max(embedded.mWidth, embedded.mHeight) > unsigned{Image::maxSide})
        return fail(label, ": it is empty, or over the limit of ", Image::maxSide, " pixels a side");
    Image image{Int2{embedded.mWidth, embedded.mHeight}};
    std::transform(embedded.pcData, embedded.pcData + image.pixels().size(), image.pixels().begin(),
                   [](const aiTexel& it) { return Pixel{it.r, it.g, it.b, it.a}; });
    return Texture::of(std::move(image));
}

Wrap wrapIn(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    int mode = aiTextureMapMode_Wrap;
    material.Get(key, type, index, mode);
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : Wrap::clamp;
}

} // namespace

MaterialReader::MaterialReader(Conversion& conversion, const aiScene& scene, ImportedModel& imported, FbxWraps wraps)
    : conversion_(conversion), scene_(scene), imported_(imported), wraps_(std::move(wraps)) {
    aiString generator;
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator);
    isBlenderFbx_ = extensionOf(conversion.name()) == ".fbx" && stringOf(generator).starts_with("Blender");
}

const ClassicSurface& MaterialReader::surfaceOf(unsigned material) {
    const auto [entry, isNew] = surfaces_.try_emplace(material);
    if (isNew && material < scene_.mNumMaterials) entry->second = read(*scene_.mMaterials[material]);
    return entry->second;
}

ClassicSurface MaterialReader::read(const aiMaterial& material) {
    // Assimp calls Collada's ambient map a light map.
    ClassicMaterial classic{
        .color = colorIn(material, AI_MATKEY_COLOR_DIFFUSE).value_or(white * 0.8f),
        .emissive = colorIn(material, AI_MATKEY_COLOR_EMISSIVE).value_or(black),
        .specular = colorIn(material, AI_MATKEY_COLOR_SPECULAR).value_or(black),
        .shininess = numberIn(material, AI_MATKEY_SHININESS).value_or(0),
        .opacity = numberIn(material, AI_MATKEY_OPACITY).value_or(1),
        .twoSided = numberIn(material, AI_MATKEY_TWOSIDED).value_or(0) != 0,
        .colorMap = mapOf(material, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}),
        .opacityMap = mapOf(material, {aiTextureType_OPACITY}),
        .normalMap = mapOf(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}),
        .emissiveMap = mapOf(material, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}),
        .occlusionMap = mapOf(material, {aiTextureType_AMBIENT_OCCLUSION}),
        .ambientMap = mapOf(material, {aiTextureType_AMBIENT, aiTextureType_LIGHTMAP})};
    if (isBlenderFbx_) classic.normalScale = numberIn(material, AI_MATKEY_BUMPSCALING).value_or(1);
    readPhysical(material, classic);
    nameUnreadMaps(conversion_, material, classic);
    return orrery::surfaceOf(conversion_, classic, imported_);
}

/// Maya's and 3ds Max's PBR materials have properties of their own. Blender keeps its metalness as the reflection
/// factor, its roughness map as the shininess map, and a reflectance of 4% as a specular factor of 0.25.
void MaterialReader::readPhysical(const aiMaterial& material, ClassicMaterial& classic) {
    classic.metallicMap = mapOf(material, {aiTextureType_METALNESS});
    classic.roughnessMap = mapOf(material, {isBlenderFbx_ ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS});
    std::optional<float> metallic = numberIn(material, AI_MATKEY_METALLIC_FACTOR);
    if (const auto reflection = numberIn(material, AI_MATKEY_REFLECTIVITY); isBlenderFbx_ && reflection > 0.f)
        metallic = reflection;
    if (!metallic && !classic.metallicMap && !classic.roughnessMap) return;

    Material& out = classic.physical.emplace();
    out.metallic = classicShare(metallic.value_or(0));
    out.roughness = classicShare(numberIn(material, AI_MATKEY_ROUGHNESS_FACTOR).value_or(0.5f));
    classic.color = colorIn(material, AI_MATKEY_BASE_COLOR).value_or(classic.color);
    classic.specularMap = mapOf(material, {aiTextureType_SPECULAR});
    if (isBlenderFbx_) {
        const float factor =
            classic.specularMap ? 0.5f : numberIn(material, AI_MATKEY_SHININESS_STRENGTH).value_or(0.25f);
        out.dielectric.color = white * (4 * classicShare(factor));
    }
}

ClassicMap MaterialReader::mapOf(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
    const auto* const found =
        std::find_if(types.begin(), types.end(), [&](aiTextureType it) { return textureOf(material, it) != nullptr; });
    const aiTextureType type = found != types.end() ? *found : *types.begin();
    int uvSet = 0;
    material.Get(AI_MATKEY_UVWSRC(type, 0), uvSet);
    ClassicMap map{.texture = textureOf(material, type),
                   .transform = transformOf(material, type),
                   .wrapU = wrapIn(material, AI_MATKEY_MAPPINGMODE_U(type, 0)),
                   .wrapV = wrapIn(material, AI_MATKEY_MAPPINGMODE_V(type, 0)),
                   .uvSet = static_cast<unsigned>(uvSet)};
    aiString name;
    aiString file;
    material.Get(AI_MATKEY_NAME, name);
    material.GetTexture(type, 0, &file);
    if (const auto wraps = wraps_.find({name.C_Str(), file.C_Str()}); wraps != wraps_.end())
        std::tie(map.wrapU, map.wrapV) = wraps->second;
    return map;
}

/// Assimp passes on the file's own numbers. Most programs mean a rotation in degrees about the middle of the image.
/// Blender writes the inverse of its scale and of its rotation, which is in radians and about the corner.
ClassicUvTransform MaterialReader::transformOf(const aiMaterial& material, aiTextureType type) const {
    aiUVTransform stated;
    if (material.Get(AI_MATKEY_UVTRANSFORM(type, 0), stated) != aiReturn_SUCCESS) return {};
    const Vec2 offset{stated.mTranslation.x, stated.mTranslation.y};
    const Vec2 scale{stated.mScaling.x, stated.mScaling.y};
    const auto inverse = [](float it) { return it != 0 ? 1 / it : 1; };
    if (isBlenderFbx_) return {offset, {inverse(scale.x), inverse(scale.y)}, 0 - stated.mRotation};

    const ClassicUvTransform turn{
        .rotation = std::isfinite(stated.mRotation) ? radians(std::fmod(stated.mRotation, 360.f)) : 0};
    constexpr Vec2 middle{0.5f};
    return {offset + (middle - turn.apply(middle)), scale, turn.rotation};
}

const Texture* MaterialReader::textureOf(const aiMaterial& material, aiTextureType type) {
    aiString reference;
    if (material.GetTexture(type, 0, &reference) != aiReturn_SUCCESS || reference.length == 0) return nullptr;
    const auto [entry, isNew] = textures_.try_emplace(reference.C_Str());
    std::optional<Texture>& texture = entry->second;
    if (isNew) texture = load(reference);
    return texture ? &*texture : nullptr;
}

std::optional<Texture> MaterialReader::load(const aiString& reference) {
    const std::string name = stringOf(reference);
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(reference.C_Str())) {
        Result<Texture> texture = textureOfEmbedded(*embedded, concat("its texture ", name));
        if (texture) return std::move(*texture);
        conversion_.warn(texture.error().message);
        return std::nullopt;
    }
    return findTexture(conversion_, name, conversion_.path());
}

} // namespace orrery
