#pragma once

#include "../materials/catalog_surface.hpp"
#include "../meshes/lod_policy.hpp"

#include <orrery/assets/assets.hpp>
#include <orrery/assets/detail/missing_assets.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace orrery {

/// The assets in the flat, numbered form that drawing needs. It makes no GL call.
///
/// A name that is missing gives a magenta placeholder, and a warning the first time.
class Catalog {
public:
    /// Draws are sorted by a key that holds these numbers.
    static constexpr std::uint32_t maxMeshes = 1 << 16;
    static constexpr std::uint32_t maxMaterials = 1 << 14;
    static constexpr std::uint32_t none = UINT32_MAX;

    /// An image to keep on the GPU. `key` is the same until it is replaced.
    template <class Data> struct Resource {
        const Data* data;
        std::uint64_t key;
        std::uint32_t edits = 0;
        bool linear = false;             ///< an image that holds data, such as normals, and is not sRGB
        const Image* coverage = nullptr; ///< whose opacity an image is premultiplied by
        std::uint32_t uses = 0;          ///< of an image: a bit for each `MaterialMap` that it serves as
    };

    /// One way to draw a mesh. The full mesh comes first and its levels of detail follow, and then all of those again
    /// if they cross-fade. `key` is the same until the mesh is replaced.
    struct MeshLevel {
        const Mesh* data;
        std::uint64_t key;
        std::span<const Mesh::Lod> lods{};
        std::uint32_t edits = 0;
        std::uint32_t level = 0; ///< 0 for the full mesh
        bool fading = false;

        bool isFirst() const { return level == 0 && !fading; }
        std::size_t triangles() const { return level == 0 ? data->triangles() : lods[level - 1].indices.size() / 3; }
    };

    using Surface = CatalogSurface;

    struct Part {
        Id name;
        std::uint32_t parent; ///< or `none`
        Transform transform;
        Mat4 rest;
        std::uint32_t firstWeight; ///< among those of all its model's parts
    };

    /// One mesh of one part: a primitive, in glTF's terms.
    struct Piece {
        std::uint32_t part;
        std::uint32_t mesh;
        std::uint32_t material;
        Sphere bounds; ///< in the part's space, with room for its morph targets
        std::uint32_t skin = none;
        bool morphed = false;
        bool fades = false;                ///< between its levels of detail
        bool castsShadows = true;          ///< points and lines have no width, so they do not
        float skinScale = 1;               ///< of its joints' matrices at rest
        std::span<const Mesh::Lod> lods{}; ///< whose numbers follow `mesh`

        /// A part that a skinned piece follows, and the middle of the piece in that part's space. It is sorted by that.
        std::uint32_t anchor = 0;
        Vec3 centerInAnchor{0};

        bool skinned() const { return skin != none; }
    };

    struct Entry {
        float radius = 0;    ///< of a bounding sphere around its origin, which no rotation changes
        bool simple = false; ///< it has one piece, in the model's own space
        const Model* model = nullptr;
        std::uint32_t edits = 0;
        std::uint32_t number = 0;               ///< in `models`
        std::uint32_t firstMesh = 0;            ///< its meshes' numbers are from this
        std::uint32_t endMesh = 0;              ///< up to this
        std::vector<Animator::Clip> animations; ///< with their lengths
        std::vector<float> weights;             ///< at rest
        std::vector<Part> parts;
        std::vector<Piece> pieces;

        /// For each joint of each skin in turn, a box in the joint's space round the vertices that it moves.
        std::vector<Box> jointBounds;
    };

    explicit Catalog(const Assets& assets, const LodPolicy& lodPolicy = {});

    /// Takes in any change to the assets, and says whether there was one. Numbers from before it mean nothing.
    Result<bool> refresh();

    const Entry& model(Id name) {
        const std::uint32_t position = assets_.models.position(name);
        return position != detail::IdMap::none ? models_[position] : missingModel(name);
    }

    /// `model(name).radius`, which warns of nothing, so that several threads can ask at once.
    float radius(Id name) const {
        const std::uint32_t position = assets_.models.position(name);
        if (position != detail::IdMap::none) return models_[position].radius;
        return name ? placeholder_.radius : 0;
    }

    /// Goes up whenever a radius may have changed.
    std::uint32_t revision() const { return revision_; }

    std::uint32_t material(Id name) {
        const std::uint32_t position = assets_.materials.position(name);
        return position != detail::IdMap::none ? position : missingMaterial(name);
    }

    /// What stands in for one of a model's own materials in a variant, which may be that material itself.
    std::uint32_t variantOf(std::uint32_t material, Id variant);

    /// Whether a game's own shader moves vertices, so that it needs every one of them.
    bool displaces(std::uint32_t shader) const { return shader != none && displacing_[shader] != 0; }

    const LodPolicy& lodPolicy() const { return lodPolicy_; }

    void reportMissing(std::string_view kind, Id name) { missing_.report(kind, name); }
    bool isFirstReport(std::string_view kind, Id name) { return missing_.isFirst(kind, name); }

    /// Whether any material has the named image of this revision.
    bool isTexture(std::uint32_t revision) const;

    std::span<const Entry> models() const { return models_; }

    std::span<const Surface> materials() const { return materials_; }
    std::span<const Surface> namedMaterials() const { return materials().first(assets_.materials.entries().size()); }
    std::span<const MeshLevel> meshes() const { return meshes_; }
    std::span<const Resource<Image>> textures() const { return textures_; }

private:
    using LodChains = std::map<std::uint64_t, std::vector<Mesh::Lod>>; ///< generated ones, by a mesh's key

    /// An image that a material names, or that its model holds.
    struct Source {
        const Image* image = nullptr;
        std::uint64_t key = 0;
    };
    using Sources = std::array<Source, Surface::mapCount>;

    Entry addModel(const Model& model, std::uint32_t revision, std::uint32_t edits, LodChains& earlier);
    std::span<const Mesh::Lod> lodsOf(const Mesh& mesh, std::uint64_t key, LodChains& earlier);
    void addMesh(Piece& piece, const Mesh& mesh, std::uint64_t key);
    static void measure(Entry& entry);
    void takeEdits();
    std::uint32_t textureOf(Source source, bool linear, Source coverage);
    bool hasOpacity(Source source);
    Source sourceOf(Id name, std::size_t map);
    Surface surfaceOf(const Material& material, Sources sources);
    void addMaterials(const Model& model, const Model::Surface& surface, std::uint32_t revision);
    const Entry& missingModel(Id name);
    std::uint32_t missingMaterial(Id name);

    const Assets& assets_;
    LodPolicy lodPolicy_;
    std::uint64_t revisions_ = UINT64_MAX;
    std::uint32_t revision_ = 0;
    detail::MissingAssets missing_;
    Model placeholderModel_;
    Image placeholderImage_;

    // Those that have names come first, in the order of their shelves.
    std::vector<Entry> models_;
    std::vector<Surface> materials_;
    std::vector<Resource<Image>> textures_;
    std::vector<MeshLevel> meshes_;
    std::vector<std::uint8_t> displacing_; ///< for each shader
    std::map<std::uint64_t, std::uint32_t> textureNumbers_;
    std::map<std::uint64_t, std::uint32_t> leastOpacities_;   ///< by an image's key
    std::map<std::uint64_t, std::uint32_t> earlierOpacities_; ///< from the refresh before, so that each is read once
    LodChains lodChains_;
    Entry placeholder_;
    Entry nothing_;
};

} // namespace orrery
