#include "catalog.hpp"

#include <orrery/assets/mesh_builder.hpp>
#include <orrery/core/assert.hpp>
#include <orrery/core/hash.hpp>

#include <algorithm>

namespace orrery {
namespace {

template <class List> std::uint32_t sizeOf(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

float reachOf(const Mesh& mesh, const Mat4& matrix) {
    float reach = 0;
    for (const Vertex& vertex : mesh.vertices)
        reach = std::max(reach, glm::length(Vec3{matrix * Vec4{vertex.position, 1}}));
    return reach;
}

void checkSurface(const Model& model, const Model::Surface& surface) {
    const std::vector<std::uint32_t>& indices = surface.mesh.indices;
    ORRERY_ASSERT(indices.empty() || *std::max_element(indices.begin(), indices.end()) < surface.mesh.vertices.size(),
                  "A mesh has an index past its last vertex");
    ORRERY_ASSERT(!surface.image || *surface.image < model.images.size(),
                  "A model's surface has an image that is not there");
}

} // namespace

Catalog::Catalog(const Assets& assets)
    : assets_(assets),
      placeholderModel_(Model::of(MeshBuilder{}.box({1, 1, 1}).mesh(), {.color = {1, 0, 1}, .unlit = true})),
      placeholderImage_({8, 8}) {
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) {
            if ((x < 4) == (y < 4)) placeholderImage_.at(x, y) = {255, 0, 255};
        }
    }
}

Result<bool> Catalog::refresh() {
    const std::uint64_t revisions =
        hashOf(assets_.models.revision(), assets_.materials.revision(), assets_.images.revision());
    if (revisions == revisions_) return false;

    textures_.clear();
    for (const auto& [image, revision] : assets_.images.entries()) textures_.push_back({&image, hashOf(revision)});
    textures_.push_back({&placeholderImage_, 0});

    materials_.clear();
    for (const auto& entry : assets_.materials.entries()) materials_.push_back(surfaceOf(entry.asset));

    meshes_.clear();
    models_.clear();
    for (const auto& [model, revision] : assets_.models.entries()) models_.push_back(addModel(model, revision));
    placeholder_ = addModel(placeholderModel_, 0);

    if (meshes_.size() > maxMeshes || materials_.size() > maxMaterials) {
        return fail("the assets have more than ", maxMeshes, " meshes or ", maxMaterials, " materials");
    }
    revisions_ = revisions;
    return true;
}

Catalog::Surface Catalog::surfaceOf(const Material& material) {
    if (!material.texture) return {material};
    const std::uint32_t texture = assets_.images.position(material.texture);
    if (texture != IdMap::none) return {material, texture};
    missing_.report("image", material.texture);
    return {material, sizeOf(assets_.images.entries())};
}

Catalog::Entry Catalog::addModel(const Model& model, std::uint32_t revision) {
    const std::uint32_t firstTexture = sizeOf(textures_);
    const std::uint32_t firstMesh = sizeOf(meshes_);
    const std::uint32_t firstMaterial = sizeOf(materials_);
    for (const Image& image : model.images)
        textures_.push_back({&image, hashOf(revision, textures_.size() - firstTexture)});
    for (const Model::Surface& surface : model.surfaces) {
        checkSurface(model, surface);
        meshes_.push_back({&surface.mesh, hashOf(revision, meshes_.size() - firstMesh)});
        materials_.push_back(surface.image ? Surface{surface.material, firstTexture + *surface.image}
                                           : surfaceOf(surface.material));
    }

    Entry entry;
    const std::vector<Mat4> rest = model.restMatrices();
    for (const Model::Part& part : model.parts) {
        const std::uint32_t number = sizeOf(entry.parts);
        entry.parts.push_back({Id::of(part.name), part.parent.value_or(none), part.transform, rest[number]});
        for (const std::uint32_t surface : part.surfaces) {
            ORRERY_ASSERT(surface < model.surfaces.size(), "A model's part has a surface that is not there");
            const Mesh& mesh = model.surfaces[surface].mesh;
            if (mesh.indices.empty()) continue;
            const Box box = mesh.bounds();
            entry.pieces.push_back(
                {number, firstMesh + surface, firstMaterial + surface, {box.center(), glm::length(box.size()) / 2}});
            entry.reach = std::max(entry.reach, reachOf(mesh, rest[number]));
        }
    }
    entry.simple = entry.pieces.size() == 1 && rest[entry.pieces[0].part] == Mat4{1};
    return entry;
}

const Catalog::Entry& Catalog::missingModel(Id name) {
    if (!name) return nothing_;
    missing_.report("model", name);
    return placeholder_;
}

std::uint32_t Catalog::missingMaterial(Id name) {
    missing_.report("material", name);
    return placeholder_.pieces[0].material;
}

} // namespace orrery
