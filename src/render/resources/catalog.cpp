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

float boundingRadiusOf(const Mesh& mesh, const Mat4& matrix) {
    float radius = 0;
    for (const Vertex& vertex : mesh.vertices)
        radius = std::max(radius, glm::length(Vec3{matrix * Vec4{vertex.position, 1}}));
    return radius;
}

/// With every target at a weight of 1.
float maxMorphOffset(const Mesh& mesh) {
    float sum = 0;
    for (const std::vector<Shift>& morph : mesh.morphs) {
        float furthest = 0;
        for (const Shift& shift : morph) furthest = std::max(furthest, glm::length(shift.position));
        sum += furthest;
    }
    return sum;
}

void checkMesh(const Mesh& mesh) {
    const std::vector<std::uint32_t>& indices = mesh.indices;
    ORRERY_ASSERT(indices.empty() || *std::max_element(indices.begin(), indices.end()) < mesh.vertices.size(),
                  "A mesh has an index past its last vertex");
    ORRERY_ASSERT(mesh.influences.empty() || mesh.influences.size() == mesh.vertices.size(),
                  "A mesh needs an influence for each vertex, or none");
    for (const std::vector<Shift>& morph : mesh.morphs)
        ORRERY_ASSERT(morph.size() == mesh.vertices.size(), "A morph target needs a shift for each vertex");
}

void checkRig(const Model& model) {
    for (const Model::Part& part : model.parts)
        ORRERY_ASSERT(!part.skin || *part.skin < model.skins.size(), "A model's part has a skin that is not there");
    for (const Model::Skin& skin : model.skins) {
        for (const Model::Joint& joint : skin)
            ORRERY_ASSERT(joint.part < model.parts.size(), "A skin's joint is a part that is not there");
    }
    for (const Animation& animation : model.animations) {
        for (const Animation::Channel& channel : animation.channels)
            ORRERY_ASSERT(channel.part < model.parts.size() && !channel.seconds.empty(),
                          "An animation's channel needs a part and a key");
    }
}

/// Grows the boxes of a skinned piece's joints to hold its vertices, and chooses its anchor.
void boundJoints(Catalog::Entry& entry, Catalog::Piece& piece, const Mesh& mesh, float morphRoom) {
    Box* bounds = entry.jointBounds.data();
    for (std::uint32_t before = 0; before < piece.skin; ++before) bounds += entry.model->skins[before].size();
    const Model::Skin& skin = entry.model->skins[piece.skin];
    for (std::size_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
        const auto& [joints, weights] = mesh.influences[vertex];
        const Box reach = Box::around(mesh.vertices[vertex].position, Vec3{2 * morphRoom});
        for (int i = 0; i < 4; ++i) {
            const bool known = joints[i] >= 0 && joints[i] < static_cast<float>(skin.size());
            if (weights[i] == 0 || !known) continue;
            const auto joint = static_cast<std::size_t>(joints[i]);
            bounds[joint].include(reach.transformed(skin[joint].meshToJoint));
            if (vertex > 0) continue;
            piece.anchor = skin[joint].part;
            const Mat4 rest = entry.parts[piece.anchor].rest * skin[joint].meshToJoint;
            piece.skinScale = largest({glm::length(rest[0]), glm::length(rest[1]), glm::length(rest[2])});
            piece.centerInAnchor =
                Box{piece.bounds.center, piece.bounds.center}.transformed(skin[joint].meshToJoint).min;
        }
    }
}

} // namespace

Catalog::Catalog(const Assets& assets, const LodPolicy& lodPolicy)
    : assets_(assets),
      lodPolicy_(lodPolicy),
      placeholderModel_(
          Model::of(MeshBuilder{}.box({1, 1, 1}).mesh(), {.shading = Shading::unlit, .color = {1, 0, 1}})),
      placeholderImage_({8, 8}) {
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) {
            if ((x < 4) == (y < 4)) placeholderImage_.at(x, y) = {255, 0, 255};
        }
    }
}

Result<bool> Catalog::refresh() {
    const std::uint64_t revisions = hashOf(assets_.models.revision(), assets_.materials.revision(),
                                           assets_.images.revision(), assets_.shaders.revision());
    if (revisions == revisions_) {
        takeEdits();
        return false;
    }
    ++revision_;
    textures_.clear();
    textureNumbers_.clear();
    earlierOpacities_.swap(leastOpacities_);
    leastOpacities_.clear();
    materials_.clear();
    for (const auto& entry : assets_.materials.entries()) materials_.push_back(surfaceOf(entry.asset, {}));

    displacing_.clear();
    for (const auto& entry : assets_.shaders.entries())
        displacing_.push_back(entry.asset.source.find("displace") != std::string::npos ? 1 : 0);

    meshes_.clear();
    models_.clear();
    LodChains earlier = std::exchange(lodChains_, {});
    for (const auto& entry : assets_.models.entries())
        models_.push_back(addModel(entry.asset, entry.revision, entry.edits, earlier));
    takeEdits();
    placeholder_ = addModel(placeholderModel_, 0, 0, earlier);

    if (meshes_.size() > maxMeshes || materials_.size() > maxMaterials) {
        return fail("the assets have more than ", maxMeshes, " meshes or ", maxMaterials, " materials");
    }
    revisions_ = revisions;
    return true;
}

void Catalog::takeEdits() {
    for (std::size_t i = 0; i < models_.size(); ++i) {
        Entry& entry = models_[i];
        const std::uint32_t edits = assets_.models.entries()[i].edits;
        if (std::exchange(entry.edits, edits) == edits) continue;
        ++revision_;
        measure(entry);
        for (Piece& piece : entry.pieces) piece.lods = {};
        for (std::uint32_t mesh = entry.firstMesh; mesh < entry.endMesh; ++mesh) {
            meshes_[mesh].edits = edits;
            meshes_[mesh].lods = {};
        }
    }
}

std::span<const Mesh::Lod> Catalog::lodsOf(const Mesh& mesh, std::uint64_t key, LodChains& earlier) {
    // Half of the numbers are left for the meshes themselves.
    if (lodPolicy_.errorPixels <= 0 || meshes_.size() > maxMeshes / 2) return {};
    const std::span<const Mesh::Lod> own = detail::usableLods(mesh);
    if (!own.empty() || lodPolicy_.generate == nullptr) return own;
    const auto made = earlier.find(key);
    return lodChains_[key] =
               made != earlier.end() ? std::move(made->second) : lodPolicy_.generate(mesh, LodPolicy::quickly);
}

void Catalog::addMesh(Piece& piece, const Mesh& mesh, std::uint64_t key) {
    piece.fades = lodPolicy_.fades && !piece.lods.empty();
    piece.castsShadows = mesh.topology == Mesh::Topology::triangles;
    const std::uint32_t levels = sizeOf(piece.lods) + 1;
    for (std::uint32_t i = 0; i < (piece.fades ? 2 * levels : levels); ++i)
        meshes_.push_back({&mesh, hashOf(key, levels, i), piece.lods, 0, i % levels, i >= levels});
}

Catalog::Entry Catalog::addModel(const Model& model, std::uint32_t revision, std::uint32_t edits, LodChains& earlier) {
    checkRig(model);
    Entry entry;
    entry.firstMesh = sizeOf(meshes_);
    std::vector<Piece> pieces; // one for each surface, as yet of no part
    for (const Model::Surface& surface : model.surfaces) {
        pieces.push_back({0, sizeOf(meshes_), sizeOf(materials_), {}});
        checkMesh(surface.mesh);
        const std::uint64_t key = hashOf(revision, pieces.size());
        if (edits == 0) pieces.back().lods = lodsOf(surface.mesh, key, earlier);
        addMesh(pieces.back(), surface.mesh, key);
        addMaterials(model, surface, revision);
    }

    entry.endMesh = sizeOf(meshes_);
    entry.model = &model;
    entry.number = sizeOf(models_);
    for (const Animation& animation : model.animations)
        entry.animations.push_back({Id::of(animation.name), animation.seconds()});
    const std::vector<Mat4> rest = model.restMatrices();
    for (const Model::Part& part : model.parts) {
        const std::uint32_t number = sizeOf(entry.parts);
        entry.parts.push_back(
            {Id::of(part.name), part.parent.value_or(none), part.transform, rest[number], sizeOf(entry.weights)});
        entry.weights.insert(entry.weights.end(), part.weights.begin(), part.weights.end());
        for (const std::uint32_t surface : part.surfaces) {
            ORRERY_ASSERT(surface < model.surfaces.size(), "A model's part has a surface that is not there");
            const Mesh& mesh = model.surfaces[surface].mesh;
            Piece& piece = entry.pieces.emplace_back(pieces[surface]);
            piece.part = number;
            piece.skin = mesh.influences.empty() ? none : part.skin.value_or(none);
            piece.morphed = !mesh.morphs.empty();
        }
    }
    measure(entry);
    const Piece* only = entry.pieces.size() == 1 ? entry.pieces.data() : nullptr;
    entry.simple = only != nullptr && rest[only->part] == Mat4{1} && !only->skinned() && !only->morphed;
    return entry;
}

void Catalog::measure(Entry& entry) {
    entry.radius = 0;
    std::size_t joints = 0;
    for (const Model::Skin& skin : entry.model->skins) joints += skin.size();
    entry.jointBounds = std::vector<Box>(joints);

    auto piece = entry.pieces.begin();
    for (const Model::Part& part : entry.model->parts) {
        for (const std::uint32_t surface : part.surfaces) {
            const Mesh& mesh = entry.model->surfaces[surface].mesh;
            checkMesh(mesh);
            const Box box = mesh.vertices.empty() ? Box{Vec3{0}, Vec3{0}} : mesh.bounds();
            const float morphRoom = maxMorphOffset(mesh);
            piece->bounds = {box.center(), glm::length(box.size()) / 2 + morphRoom};
            if (piece->skinned()) boundJoints(entry, *piece, mesh, morphRoom);
            // What deforms is culled later, piece by piece.
            const bool deforms = piece->skinned() || piece->morphed;
            entry.radius = std::max(entry.radius, deforms ? std::numeric_limits<float>::max()
                                                          : boundingRadiusOf(mesh, entry.parts[piece->part].rest));
            ++piece;
        }
    }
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
