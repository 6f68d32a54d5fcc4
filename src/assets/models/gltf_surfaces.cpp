#include "gltf_surfaces.hpp"

#include "gltf_mesh.hpp"

#include <utility>

namespace orrery {
namespace {

constexpr const char* variantsExtension = "KHR_materials_variants";

std::string uvAttribute(int set) {
    return concat("TEXCOORD_", set);
}

std::string faultOfUvSet(int set, bool isThere) {
    return isThere ? concat("left out: ", uvAttribute(set), ", since a mesh has two sets of UVs")
                   : concat("a map uses ", uvAttribute(set), ", which its mesh lacks");
}

/// -1 for anything but an integer.
int indexOf(const tinygltf::Value& value) {
    return value.IsInt() ? value.Get<int>() : -1;
}

} // namespace

GltfSurfaces::GltfSurfaces(GltfSource& source, Model& model, std::vector<Bytes>* imageFiles)
    : source_(source), model_(model), images_(source, model.images, imageFiles) {
    const nlohmann::json& variants =
        gltfMember(gltfMember(gltfMember(source.json, "extensions"), variantsExtension), "variants");
    for (std::size_t i = 0; variants.is_array() && i < variants.size(); ++i) {
        const std::string_view name = gltfText(gltfMember(variants[i], "name"));
        model.variants.push_back(name.empty() ? concat("variant ", i) : concat(name));
    }
}

Result<std::vector<std::uint32_t>> GltfSurfaces::of(int mesh) {
    if (const auto done = meshes_.find(mesh); done != meshes_.end()) return done->second;
    const tinygltf::Mesh* stored = element(source_.file.meshes, mesh);
    if (stored == nullptr) return fail("it is not there");

    std::vector<std::uint32_t>& surfaces = meshes_[mesh];
    for (const tinygltf::Primitive& primitive : stored->primitives) {
        const std::size_t next = model_.surfaces.size();
        if (const Result<> added = add(primitive); !added) return fail(added.error());
        if (model_.surfaces.size() > next) surfaces.push_back(static_cast<std::uint32_t>(next));
    }
    return surfaces;
}

Result<> GltfSurfaces::add(const tinygltf::Primitive& primitive) {
    const bool isWanted = primitive.mode >= TINYGLTF_MODE_TRIANGLES || source_.options.pointsAndLines;
    if (!isWanted || !primitive.attributes.contains("POSITION")) return {};
    Model::Surface surface;
    std::vector<GltfMaterial> worn; // its own material, and then one for each of `surface.variants`
    if (Result<> read = wear(primitive.material, worn); !read) return read;
    if (Result<> read = readVariants(primitive, surface, worn); !read) return read;

    Result<Mesh> mesh = readGltfMesh(source_.file, chooseUvSets(primitive, worn), source_.options.pointsAndLines);
    if (!mesh) return fail(mesh.error());
    if (mesh->indices.empty()) return {};
    surface.mesh = std::move(*mesh);
    surface.material = worn[0].material;
    surface.setImages(worn[0].images);
    for (std::size_t i = 1; i < worn.size(); ++i) {
        surface.variants[i - 1].material = worn[i].material;
        surface.variants[i - 1].images = worn[i].images;
    }
    adaptToTopology(primitive, surface);
    model_.surfaces.push_back(std::move(surface));
    return {};
}

Result<> GltfSurfaces::wear(int material, std::vector<GltfMaterial>& worn) {
    const Result<GltfMaterial> read = readGltfMaterial(source_, images_, material);
    if (!read) return fail(read.error());
    worn.push_back(*read);
    return {};
}

Result<> GltfSurfaces::readVariants(const tinygltf::Primitive& primitive, Model::Surface& surface,
                                    std::vector<GltfMaterial>& worn) {
    const auto extension = primitive.extensions.find(variantsExtension);
    if (extension == primitive.extensions.end()) return {};
    const tinygltf::Value& mappings = gltfValue(extension->second, "mappings");
    variantMaterials_ += mappings.ArrayLen();
    if (variantMaterials_ > maxModelVariantMaterials)
        return fail("the variants are over the limit of ", maxModelVariantMaterials, " materials");

    for (int i = 0; std::cmp_less(i, mappings.ArrayLen()); ++i) {
        const int material = indexOf(gltfValue(mappings.Get(i), "material"));
        const tinygltf::Value& variants = gltfValue(mappings.Get(i), "variants");
        std::vector<std::uint32_t> known;
        for (int k = 0; std::cmp_less(k, variants.ArrayLen()); ++k) {
            const int variant = indexOf(variants.Get(k));
            if (element(model_.variants, variant) != nullptr) known.push_back(static_cast<std::uint32_t>(variant));
        }
        const bool isUsable = !known.empty() && element(source_.file.materials, material) != nullptr;
        if (!isUsable || known.size() < variants.ArrayLen())
            source_.warn("a mesh's variants refer to a variant or a material that is not there");
        if (!isUsable) continue;
        surface.variants.push_back({std::move(known)});
        if (Result<> read = wear(material, worn); !read) return read;
    }
    return {};
}

/// A mesh has two sets of UVs, and a primitive any number. The first is that of the base colour map, and the second is
/// the next that a map uses. Returns the primitive with those as its sets 0 and 1, and tells each map which is its own.
tinygltf::Primitive GltfSurfaces::chooseUvSets(const tinygltf::Primitive& primitive, std::span<GltfMaterial> worn) {
    const auto has = [&](int set) { return primitive.attributes.contains(uvAttribute(set)); };
    const tinygltf::Material* own = element(source_.file.materials, primitive.material);
    int first = own != nullptr ? own->pbrMetallicRoughness.baseColorTexture.texCoord : 0;
    if (!has(first)) first = 0;

    int second = -1;
    for (GltfMaterial& it : worn) {
        for (std::size_t map = 0; map < materialMapCount; ++map) {
            const int set = it.uvSets.all[map];
            if (!it.images.all[map] || set == first) continue;
            if (second < 0 && has(set)) second = set;
            it.material.placements.all[map].secondUvs = set == second;
            if (set != second) source_.warn(faultOfUvSet(set, has(set)));
        }
    }
    if (second < 0) second = first == 0 ? 1 : 0;

    tinygltf::Primitive chosen = primitive;
    chosen.material = -1;
    for (const int place : {0, 1}) {
        const int set = place == 0 ? first : second;
        chosen.attributes.erase(uvAttribute(place));
        if (has(set)) chosen.attributes[uvAttribute(place)] = primitive.attributes.at(uvAttribute(set));
    }
    return chosen;
}

} // namespace orrery
