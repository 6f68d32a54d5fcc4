// Every model becomes a .glb file, which names the folder's images and holds any others.
#include "model_import.hpp"

#include "../../assets/models/gltf_write.hpp"
#include "../baking/bake_options.hpp"
#include "gltf_import.hpp"

namespace orrery {
namespace {

Result<ImportedModel> readModel(Conversion& conversion, ByteSpan bytes) {
    if (bytes.empty()) return fail("the file is empty");
    const std::string extension = extensionOf(conversion.name());
    if (extension == ".glb" || extension == ".gltf") return importGltf(conversion, bytes);
    if (extension == ".obj") return readObj(conversion, bytes);
    return extension == ".md2" ? readMd2(conversion, bytes) : readWithAssimp(conversion, bytes);
}

} // namespace

std::optional<std::uint32_t> ImportedModel::numberOf(const Texture* texture) {
    if (texture == nullptr) return std::nullopt;
    for (std::uint32_t i = 0; i < textures.size(); ++i) {
        if (textures[i].file == texture->file) return i;
    }
    return add({{}, texture->file, texture->name});
}

Result<> importModel(Conversion& conversion, ByteSpan bytes) {
    Result<ImportedModel> imported = readModel(conversion, bytes);
    if (!imported) {
        const std::string& message = imported.error().message;
        return message.starts_with(conversion.label() + ":") ? fail(message) : fail(conversion.label(), ": ", message);
    }
    Model& model = imported->model;
    // A file of animations alone is for another file's skeleton.
    if (model.surfaces.empty() && model.animations.empty()) conversion.warn("it has no triangles, lines or points");
    for (Model::Surface& surface : model.surfaces) optimize(surface.mesh, surface.material.blend == Blend::alpha);
    if (conversion.bakes) {
        if (Result<> baked = baking::bakeBySideFile(conversion, *imported); !baked) return baked;
    }
    addPackedLods(model);

    std::vector<GltfImage> images;
    for (Texture& texture : imported->textures) {
        if (texture.name.empty()) {
            images.push_back({.bytes = std::move(texture.file)});
        } else {
            images.push_back({.path = conversion.wayTo(addTexture(conversion, texture))});
        }
    }
    model.images.resize(images.size());
    conversion.finish(".glb", encodeGlbWithAllUvs(model, images));
    return {};
}

} // namespace orrery
