// Exporters disagree on what a material's numbers mean. Where they do, these are read as Blender reads them.
#include "classic_material.hpp"

#include <orrery/core/exact.hpp>

#include <algorithm>

namespace orrery {
namespace {

Color notNegative(Color color) {
    return {std::max(color.r, 0.f), std::max(color.g, 0.f), std::max(color.b, 0.f)};
}

Material factorsOf(const ClassicMaterial& in) {
    const auto gainOf = [](const ClassicMap& map) { return std::isfinite(map.gain) ? map.gain : 1; };
    Material out = in.physical.value_or(Material{});
    out.color = notNegative(in.colorMap ? white * gainOf(in.colorMap) : in.color);
    out.emissive = notNegative(in.emissive);
    if (in.emissiveMap)
        out.emissive = notNegative((out.emissive == black ? white : out.emissive) * gainOf(in.emissiveMap));
    out.normalScale = std::isfinite(in.normalScale) ? in.normalScale : 1;
    out.twoSided = in.twoSided;
    if (in.physical) out.shading = Shading::physical;
    // An opacity of 0 comes from exporters that write transparency in its place, and is ignored.
    constexpr float minOpaque = 0.999f; // it rounds to 255 in 8 bits, so blending would change nothing
    if (in.opacity > 0 && in.opacity < minOpaque) {
        out.color.a = in.opacity;
        out.blend = Blend::alpha;
    }
    const Color specular = notNegative(in.specular);
    out.specular = in.shininess > 1 ? std::min((specular.r + specular.g + specular.b) / 3, 1.f) / 2 : 0;
    out.shininess = std::clamp(in.shininess, 8.f, 1000.f);
    return out;
}

/// Blender writes a normal map where OBJ has a bump map. Heights are grey, and normals mostly (128, 128, 255).
bool holdsNormals(const Image& image) {
    const std::span<const Pixel> pixels = image.pixels();
    return std::count_if(pixels.begin(), pixels.end(), [](Pixel it) { return it.b > 160 && it.b > it.r + 24; }) * 2 >
           std::ssize(pixels);
}

/// Chooses between alpha testing and alpha blending. A cut-out, such as a leaf, is fully transparent or fully opaque
/// except at its edges. An alpha channel that is transparent everywhere is ignored.
Blend blendOf(const Image& image) {
    const std::span<const Pixel> pixels = image.pixels();
    const auto clear = std::count_if(pixels.begin(), pixels.end(), [](Pixel it) { return it.a < 16; });
    const auto solid = std::count_if(pixels.begin(), pixels.end(), [](Pixel it) { return it.a >= 240; });
    if (clear == std::ssize(pixels) || solid == std::ssize(pixels)) return Blend::opaque;
    return std::ssize(pixels) - clear - solid > solid / 2 ? Blend::alpha : Blend::mask;
}

bool holdsGreys(const Image& image) {
    constexpr int maxTint = 8; // of 255, which JPEG may add
    return std::ranges::all_of(
        image.pixels(), [](Pixel it) { return std::abs(it.r - it.g) <= maxTint && std::abs(it.b - it.g) <= maxTint; });
}

/// Copies a map of one number into a channel of an image, whose size may differ.
void copyScalarMap(const ClassicMap& map, bool takesAlpha, Image& image, std::uint8_t Pixel::* channel) {
    const Image& source = map.texture->image;
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            const Int2 at = Int2{x, y} * source.size() / image.size();
            const Pixel it = source.at(at.x, at.y);
            const Vec3 rgb{it.r, it.g, it.b};
            const float luminance = glm::dot(rgb, Vec3{0.2126f, 0.7152f, 0.0722f});
            const std::array choices{rgb.r, rgb.g, rgb.b, luminance, takesAlpha ? static_cast<float>(it.a) : rgb.g};
            const float value = map.base + map.gain * choices[static_cast<std::size_t>(map.channel)] / 255;
            image.at(x, y).*channel = static_cast<std::uint8_t>(std::lround(classicShare(value) * 255));
        }
    }
}

/// The same placement for coordinates whose v points down.
TexturePlacement flippedPlacement(const ClassicUvTransform& transform) {
    const Vec2 topLeft = transform.apply({0, 1});
    return {.offset = {topLeft.x, 1 - topLeft.y}, .scale = transform.scale, .rotation = transform.rotation};
}

/// Gathers a material's maps in the images and channels that glTF has them in.
class ClassicDresser {
public:
    ClassicDresser(Conversion& conversion, ImportedModel& imported, const ClassicMaterial& in)
        : conversion_(conversion), imported_(imported), in_(in), out_{{.material = factorsOf(in)}} {}

    ClassicSurface dress() {
        addColor();
        if (in_.normalMap && !holdsNormals(in_.normalMap.texture->image)) {
            conversion_.leaveOut("height maps");
        } else {
            add(MaterialMap::normal, in_.normalMap);
        }
        add(MaterialMap::emissive, in_.emissiveMap);
        addOcclusion();
        if (in_.physical) {
            addMetalRough();
            add(MaterialMap::specularColor, in_.specularMap);
            add(MaterialMap::sheenColor, in_.sheenMap);
        }
        out_.surface.setImages(images_);
        place();
        return std::move(out_);
    }

private:
    /// `made` takes the place of the map's own texture.
    void add(MaterialMap kind, ClassicMap map, const Texture* made = nullptr) {
        const auto& [offset, scale, rotation] = map.transform;
        constexpr float maxPlacement = 1e9f; // which keeps the products of two numbers finite
        if (!(glm::length(offset) + glm::length(scale) + std::abs(rotation) < maxPlacement)) {
            conversion_.leaveOut("a texture's placement that is out of range");
            map.transform = {};
        }
        images_[kind] = imported_.numberOf(made != nullptr ? made : map.texture);
        maps_[kind] = map;
    }

    /// Two maps that share an image have the placement of the first that there is.
    ClassicMap sharedBy(const ClassicMap& first, const ClassicMap& second, const char* secondName) {
        if (first && second && (first.transform != second.transform || first.uvSet != second.uvSet))
            conversion_.leaveOut("the separate placement of ", secondName);
        return first ? first : second;
    }

    void addColor() {
        const ClassicMap& color = in_.colorMap;
        const ClassicMap& opacity = in_.opacityMap;
        std::optional<Texture> merged;
        if (opacity && (opacity.texture != color.texture || opacity.channel != ClassicMap::Channel::automatic)) {
            Image image = color ? color.texture->image : Image{opacity.texture->image.size(), {255, 255, 255}};
            copyScalarMap(opacity, blendOf(opacity.texture->image) != Blend::opaque, image, &Pixel::a);
            merged = Texture::of(std::move(image));
        }
        const Texture* texture = merged ? &*merged : color.texture;
        Blend& blend = out_.surface.material.blend;
        if (texture != nullptr && blend == Blend::opaque) blend = blendOf(texture->image);
        add(MaterialMap::color, merged ? sharedBy(color, opacity, "opacity maps") : color, texture);
    }

    void addOcclusion() {
        const ClassicMap& ambient = in_.ambientMap;
        const bool isOwn = ambient && !(in_.colorMap && ambient.texture->file == in_.colorMap.texture->file);
        const bool isOcclusion = isOwn && !in_.occlusionMap && holdsGreys(ambient.texture->image);
        if (isOwn && !isOcclusion) conversion_.leaveOut("ambient maps");
        add(MaterialMap::occlusion, isOcclusion ? ambient : in_.occlusionMap);
    }

    void addMetalRough() {
        Int2 size{0};
        for (const ClassicMap* map : {&in_.roughnessMap, &in_.metallicMap}) {
            if (*map) size = glm::max(size, map->texture->image.size());
        }
        if (size == Int2{0}) return;
        Image image{size, {255, 255, 255}};
        if (in_.roughnessMap) {
            copyScalarMap(in_.roughnessMap, false, image, &Pixel::g);
            out_.surface.material.roughness = 1;
        }
        if (in_.metallicMap) {
            copyScalarMap(in_.metallicMap, false, image, &Pixel::b);
            out_.surface.material.metallic = 1;
        }
        const Texture packed = Texture::of(std::move(image));
        add(MaterialMap::metalRough, sharedBy(in_.roughnessMap, in_.metallicMap, "metalness maps"), &packed);
    }

    /// The colour map's coordinates are the vertices' own, even if its image is missing.
    void place() {
        const ClassicMap& color = maps_[MaterialMap::color];
        out_.firstUvSet = color.uvSet;
        const bool isShared = std::ranges::all_of(maps_.all, [&](const ClassicMap& it) {
            return !it || it.uvSet != color.uvSet || it.transform == color.transform;
        });
        if (isShared) out_.baked = color.transform;

        Material& material = out_.surface.material;
        material.wrap = color.wrapU;
        for (std::size_t i = 0; i < materialMapCount; ++i) {
            const ClassicMap& map = maps_.all[i];
            if (!map) continue;
            const bool isFirst = map.uvSet == out_.firstUvSet;
            if (!isFirst && !out_.secondUvSet) out_.secondUvSet = map.uvSet;
            if (!isFirst && map.uvSet != out_.secondUvSet) conversion_.leaveOut("texture coordinates past two sets");

            TexturePlacement& placement = material.placements.all[i];
            if (!isFirst || !isShared) placement = flippedPlacement(map.transform);
            placement.secondUvs = map.uvSet == out_.secondUvSet;
            placement.wrapU = map.wrapU;
            placement.wrapV = map.wrapV;
        }
    }

    Conversion& conversion_;
    ImportedModel& imported_;
    const ClassicMaterial& in_;
    ClassicSurface out_;
    Model::MapImages images_;
    PerMaterialMap<ClassicMap> maps_;
};

} // namespace

Vec2 ClassicUvTransform::apply(Vec2 uv) const {
    const Vec2 scaled = uv * scale;
    if (rotation == 0) return scaled + offset;
    const Vec2 turn = exact::onCircle(rotation);
    return Vec2{turn.x * scaled.x - turn.y * scaled.y, turn.y * scaled.x + turn.x * scaled.y} + offset;
}

Vec2 ClassicSurface::uvOf(Vec2 stored) const {
    const Vec2 placed = baked.apply(stored);
    return std::isfinite(placed.x + placed.y) ? Vec2{placed.x, 1 - placed.y} : Vec2{0};
}

ClassicSurface surfaceOf(Conversion& conversion, const ClassicMaterial& material, ImportedModel& imported) {
    return ClassicDresser{conversion, imported, material}.dress();
}

} // namespace orrery
