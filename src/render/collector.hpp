#pragma once

#include "catalog.hpp"
#include "draw_queue.hpp"
#include "poser.hpp"
#include "spotter.hpp"

#include <orrery/render/frame.hpp>

namespace orrery {

/// A camera's or a light's view of the scene.
struct Viewpoint {
    Frustum frustum;    ///< all zeros sees everything
    Vec4 depthPlane{0}; ///< for sorting
    bool shadowCastersOnly = false;
    bool reflectedOnly = false; ///< it is a probe's

    /// Detail finer than this may be left out: a size in the world, and how that grows with depth.
    float grain = 0;
    float grainPerDepth = 0;
};

/// Finds what a viewpoint sees of a frame, as sorted batches of instances. It makes no GL call.
///
/// It culls first, on positions alone. Only what is left is interpolated, and given a matrix and a material.
///
/// The frame's worlds are cut into sections of a few chunks. Workers search those of a large world, and what they find
/// is queued in the order of the sections. A queue keeps its first sections from the frame before, as far as neither
/// they nor the viewpoint have changed.
class Collector {
public:
    /// `workers` may be null.
    Collector(Catalog& catalog, Workers* workers);

    /// Good until the next call.
    const DrawQueue& collect(const detail::DrawList& list, const Viewpoint& viewpoint);

    std::size_t modelsDrawn() const { return drawn_; }
    std::size_t modelsCulled() const { return culled_; }

private:
    /// A `Look`, made ready to use many times.
    struct Style {
        const Look& look;
        std::span<const PartPose> poses;
        bool offset; ///< whether the look has one
        bool posed;  ///< or animated
        Stretch stretch;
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

    struct Kept {
        DrawQueue queue;
        std::vector<Progress> progress;
    };

    Style styleOf(const detail::DrawList::StoredLook& stored) const;
    bool takesPart(const Look& look) const;

    void collectModels(std::span<const detail::DrawList::ModelDraw> draws);

    void listSections();
    bool sign(const detail::DrawList::WorldDraw& draw, Hasher& hasher) const;
    void makeMemories();
    std::size_t resume();
    void collectSections(std::span<const Section> sections);
    void listHidden(const World& world);

    void addModel(const Sighting& sighting, const Style& style);
    void addParts(const Catalog::Entry& model, const Mat4& placement, Id material, const Style& style);
    bool sees(const Catalog::Entry& model, const Catalog::Piece& piece, const Mat4& matrix) const;
    std::uint32_t meshFor(const Catalog::Piece& piece, const MatrixRows& rows, float depth) const;
    void addPiece(const Catalog::Piece& piece, const MatrixRows& rows, Id material, const Look& look,
                  std::uint32_t deform = 0);

    Catalog& catalog_;
    Workers* workers_;
    const detail::DrawList* list_ = nullptr;
    Viewpoint viewpoint_;
    std::array<Kept, 3> kept_; ///< for the camera, the sun and the probe
    Kept* current_ = nullptr;
    std::unique_ptr<SphereBlock> spheres_ = std::make_unique<SphereBlock>(); ///< of models that are no entities
    std::vector<Spotter> spotters_;                                          ///< one for each thread
    std::vector<Chunk> chunks_;                                              ///< that the frame's worlds have to draw
    std::vector<Section> sections_;
    std::vector<ChunkMemory> memories_; ///< by position in `chunks_`
    detail::Storage stillSpheres_;      ///< a block for each of `memories_`
    std::vector<std::uint32_t> hidden_; ///< the sorted indices of the entities that this world's draw leaves out
    Poser poser_;
    std::size_t drawn_ = 0;
    std::size_t culled_ = 0;
};

} // namespace orrery
