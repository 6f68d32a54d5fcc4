// Exporters disagree on what a material's numbers mean. Where they do, these are read as Blender reads them.
#include "assimp.hpp"

#include "../side_files.hpp"

#include <assimp/GltfMaterial.h>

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
    return Color{std::max(color.r, 0.f), std::max(color.g, 0.f), std::max(color.b, 0.f)};
}

Material factorsOf(const aiMaterial& in) {
    Material out{.color = colorIn(in, AI_MATKEY_COLOR_DIFFUSE).value_or(white * 0.8f),
                 .emissive = colorIn(in, AI_MATKEY_COLOR_EMISSIVE).value_or(black),
                 .twoSided = numberIn(in, AI_MATKEY_TWOSIDED).value_or(0) != 0};
    // A surface that cannot be seen at all is an exporter that means transparency.
    if (const float opacity = numberIn(in, AI_MATKEY_OPACITY).value_or(1); opacity > 0 && opacity < 0.999f) {
        out.color.a = opacity;
        out.blend = Blend::alpha;
    }
    const Color specular = colorIn(in, AI_MATKEY_COLOR_SPECULAR).value_or(black);
    const float shininess = numberIn(in, AI_MATKEY_SHININESS).value_or(0);
    out.specular = shininess > 1 ? std::min((specular.r + specular.g + specular.b) / 3, 1.f) / 2 : 0;
    out.shininess = std::clamp(shininess, 8.f, 1000.f);
    return out;
}

/// For a glTF material, whose numbers need no guessing.
void makePhysical(const aiMaterial& in, std::string_view alphaMode, Material& out) {
    out.shading = Shading::physical;
    out.metallic = numberIn(in, AI_MATKEY_METALLIC_FACTOR).value_or(0);
    out.roughness = numberIn(in, AI_MATKEY_ROUGHNESS_FACTOR).value_or(1);
    out.maskCutoff = numberIn(in, AI_MATKEY_GLTF_ALPHACUTOFF).value_or(0.5f);
    out.blend = alphaMode == "MASK" ? Blend::mask : Blend::opaque;
    if (alphaMode == "BLEND") out.blend = Blend::alpha;
}

/// Blender writes a normal map where OBJ has a bump map. Heights are grey, and normals mostly (128, 128, 255).
bool holdsNormals(const Image& image) {
    const std::span<const Pixel> pixels = image.pixels();
    return std::count_if(pixels.begin(), pixels.end(), [](Pixel it) { return it.b > 160 && it.b > it.r + 24; }) * 2 >
           std::ssize(pixels);
}

/// Cut-outs, such as leaves, are clear or solid but for their edges. One that is clear all over means nothing by it.
Blend blendOf(const Image& image) {
    const std::span<const Pixel> pixels = image.pixels();
    const auto clear = std::count_if(pixels.begin(), pixels.end(), [](Pixel it) { return it.a < 16; });
    const auto solid = std::count_if(pixels.begin(), pixels.end(), [](Pixel it) { return it.a >= 240; });
    if (clear == std::ssize(pixels) || solid == std::ssize(pixels)) return Blend::opaque;
    return std::ssize(pixels) - clear - solid > solid / 2 ? Blend::alpha : Blend::mask;
}

/// The opacity is the map's own where it has any, and otherwise its brightness.
Image withOpacity(const Texture* color, const Image& opacity) {
    Image image = color != nullptr ? color->image : Image{opacity.size(), {255, 255, 255}};
    const bool hasOwn = blendOf(opacity) != Blend::opaque;
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            const Int2 at = Int2{x, y} * opacity.size() / image.size();
            image.at(x, y).a = hasOwn ? opacity.at(at.x, at.y).a : opacity.at(at.x, at.y).g;
        }
    }
    return image;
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

Wrap wrapOf(const aiMaterial& material) {
    int mode = aiTextureMapMode_Wrap;
    material.Get(AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), mode);
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : Wrap::clamp;
}

} // namespace

const Model::Surface& MaterialReader::surfaceOf(unsigned material) {
    const auto [entry, isNew] = surfaces_.try_emplace(material);
    if (isNew && material < scene_.mNumMaterials) entry->second = read(*scene_.mMaterials[material]);
    return entry->second;
}

Model::Surface MaterialReader::read(const aiMaterial& material) {
    Model::Surface surface{.material = factorsOf(material)};
    Material& out = surface.material;
    out.wrap = wrapOf(material);

    const Texture* color = textureOf(material, aiTextureType_DIFFUSE);
    if (color == nullptr) color = textureOf(material, aiTextureType_BASE_COLOR);
    if (aiString alphaMode; material.Get(AI_MATKEY_GLTF_ALPHAMODE, alphaMode) == aiReturn_SUCCESS) {
        makePhysical(material, stringOf(alphaMode), out);
        surface.image = numberOf(color);
        surface.normalImage = numberOf(textureOf(material, aiTextureType_NORMALS));
        surface.emissiveImage = numberOf(textureOf(material, aiTextureType_EMISSIVE));
        surface.metalRoughImage = numberOf(textureOf(material, aiTextureType_METALNESS));
        return surface;
    }
    if (color != nullptr) out.color = white.faded(out.color.a); // a texture takes the colour's place
    std::optional<Texture> merged;
    if (const Texture* opacity = textureOf(material, aiTextureType_OPACITY); opacity != nullptr && opacity != color) {
        merged = Texture::of(withOpacity(color, opacity->image));
        color = &*merged;
    }
    if (color != nullptr && out.blend == Blend::opaque) out.blend = blendOf(color->image);
    surface.image = numberOf(color);

    const Texture* normals = textureOf(material, aiTextureType_NORMALS);
    if (normals == nullptr) normals = textureOf(material, aiTextureType_HEIGHT);
    if (normals != nullptr && holdsNormals(normals->image)) surface.normalImage = numberOf(normals);

    surface.emissiveImage = numberOf(textureOf(material, aiTextureType_EMISSIVE));
    if (surface.emissiveImage && out.emissive == black) out.emissive = white;
    return surface;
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
    const auto from =
        std::find_if(files_.rbegin(), files_.rend(), [&](const Path& file) { return findSideImage(name, file); });
    return findTexture(conversion_, name, from != files_.rend() ? *from : conversion_.path());
}

std::optional<std::uint32_t> MaterialReader::numberOf(const Texture* texture) {
    if (texture == nullptr) return std::nullopt;
    for (std::uint32_t i = 0; i < imported_.textures.size(); ++i) {
        if (imported_.textures[i].file == texture->file) return i;
    }
    return imported_.add({{}, texture->file, texture->name});
}

} // namespace orrery
