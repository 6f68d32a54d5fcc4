#pragma once

#include "../resources/catalog.hpp"
#include "draw_queue.hpp"
#include "frustum_culler.hpp"
#include "pose_evaluator.hpp"

#include <orrery/render/frame.hpp>

namespace orrery {

/// A camera's or a light's view of the scene.
struct Viewpoint {
    enum class Kind : std::uint8_t {
        mainCamera,
        shadowMap, ///< it sees only what casts shadows
        probe,     ///< it sees only what is `Look::reflected`
        other,
    };

    Frustum frustum;    ///< all zeros sees everything
    Vec4 depthPlane{0}; ///< for sorting
    Kind kind = Kind::mainCamera;
    std::uint32_t layers = RenderLayers::all;

    /// The error that a level of detail (LOD) may have, in the world's units, and its growth with depth: the size of a
    /// pixel or a texel, times `LodPolicy::errorPixels`.
    float lodError = 0;
    float lodErrorPerDepth = 0;

    /// The mirrors whose reflections have been drawn for it, and the one that it looks out of.
    std::array<const detail::DrawList::ModelDraw*, PlanarMirror::maxPerView> mirrors{};
    const detail::DrawList::ModelDraw* omitted = nullptr;
};

/// Finds what a viewpoint sees of a frame, as sorted batches of instances. It makes no GL call.
///
/// It culls first, on positions alone. Only what is left is interpolated, and given a matrix and a material.
///
/// The frame's worlds are cut into sections of a few chunks. Workers cull those of a large world, and what they find
/// is queued in the order of the sections. A queue keeps its first sections from the frame before, as far as neither
/// they nor the viewpoint have changed.
class Collector {
public:
    /// `workers` may be null.
    Collector(Catalog& catalog, Workers* workers);

    /// Call it after the catalog is refreshed. `list` must not change until the frame's last `collect`.
    void beginFrame(const detail::DrawList& list, bool instancing = true);

    /// Good until the next call.
    const DrawQueue& collect(const Viewpoint& viewpoint);

    std::size_t modelsDrawn() const { return drawn_; }
    std::size_t modelsCulled() const { return culled_; }

private:
    using StoredLook = detail::DrawList::StoredLook;

    /// A `Look`, made ready to use many times.
    struct Style {
        const StoredLook& look;
        bool offset; ///< whether the look has one
        bool posed;  ///< or animated
        RadiusScale radiusScale;
        std::uint32_t bindings = 0; ///< of a mirror
    };

    struct Section {
        const detail::DrawList::WorldDraw* draw;
        std::size_t firstChunk;
        std::size_t chunks;
        std::uint64_t signature; ///< of all that decides the queue up to its end; 0 where that cannot be known
    };

    /// Where a section ended.
    struct Progress {
        std::uint64_t signature = 0;
        DrawQueue::Mark mark{};
        std::size_t drawn = 0;
        std::size_t culled = 0;
    };

    struct QueueCache {
        DrawQueue queue;
        std::vector<Progress> progress;
    };

    static Style styleOf(const StoredLook& look);
    bool includes(const StoredLook& look) const;

    void collectModels(std::span<const detail::DrawList::ModelDraw> draws);

    void listSections();
    bool hashDraw(const detail::DrawList::WorldDraw& draw, Hasher& hasher) const;
    void makeChunkCaches();
    std::size_t resume();
    void collectSections(std::span<const Section> sections);
    void listHidden(const World& world);

    void addModel(const VisibleModel& visible, const Style& style);
    void addParts(const Catalog::Entry& model, const VisibleModel& visible, Id material, const Style& style);
    void addPiece(const Catalog::Piece& piece, const MatrixRows& rows, Id material, const Style& style,
                  std::uint32_t deform = 0);
    void addLevels(const Catalog::Piece& piece, DrawState state, float depth, Instance instance,
                   std::uint32_t bindings);

    Catalog& catalog_;
    Workers* workers_;
    const detail::DrawList* list_ = nullptr;
    bool instancing_ = true;
    Viewpoint viewpoint_;
    std::array<QueueCache, 3> queueCaches_; ///< for the main camera, shadow maps, and all other views
    QueueCache* current_ = nullptr;
    std::unique_ptr<SphereBlock> spheres_ = std::make_unique<SphereBlock>(); ///< of models that are no entities
    std::vector<FrustumCuller> cullers_;                                     ///< one for each thread
    std::vector<Chunk> chunks_;                                              ///< that the frame's worlds have to draw
    std::vector<Section> sections_;
    std::vector<ChunkCache> chunkCaches_; ///< by position in `chunks_`
    detail::Storage staticSpheres_;       ///< a block for each of `chunkCaches_`
    std::vector<std::uint32_t> hidden_;   ///< the sorted indices of the entities that this world's draw leaves out
    PoseEvaluator poses_;
    std::size_t drawn_ = 0;
    std::size_t culled_ = 0;
};

} // namespace orrery
