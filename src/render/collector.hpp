#pragma once

#include "catalog.hpp"
#include "culling.hpp"
#include "draw_queue.hpp"
#include "poser.hpp"

#include <orrery/render/frame.hpp>

namespace orrery {

/// A camera's or a light's view of the scene.
struct Viewpoint {
    Frustum frustum;    ///< all zeros sees everything
    Vec4 depthPlane{0}; ///< for sorting
    bool shadowCastersOnly = false;
    bool reflectedOnly = false; ///< it is a probe's
};

/// Finds what a viewpoint sees of a frame, as sorted batches of instances. It makes no GL call.
///
/// It culls first, on positions alone. Only what is left is interpolated, and given a matrix and a material.
class Collector {
public:
    explicit Collector(Catalog& catalog);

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
    };

    Style styleOf(const detail::DrawList::StoredLook& stored) const;
    bool takesPart(const Look& look) const;
    static float reachOf(const Catalog::Entry& model, const Style& style);

    void collectModels(std::span<const detail::DrawList::ModelDraw> draws);
    void collectWorld(const detail::DrawList::WorldDraw& draw);
    void collectChunk(const World& world, const Chunk& chunk, const Style& style);
    std::span<const std::uint16_t> cull(std::size_t count);
    bool hidden(Entity entity) const;

    void addModel(const Renderable& renderable, const Transform& transform, const Style& style);
    bool sees(const Catalog::Entry& model, const Catalog::Piece& piece, const Mat4& matrix) const;
    void addPiece(const Catalog::Piece& piece, const Mat4& matrix, Id material, const Look& look,
                  std::uint32_t deform = 0);

    Catalog& catalog_;
    const detail::DrawList* list_ = nullptr;
    Viewpoint viewpoint_;
    DrawQueue queue_;
    SphereBlock spheres_;
    std::vector<Transform> placed_;     ///< for a chunk of attached entities, where each is in the world
    std::vector<std::uint32_t> hidden_; ///< the sorted indices of the entities that this world's draw leaves out
    Poser poser_;
    std::size_t drawn_ = 0;
    std::size_t culled_ = 0;
};

} // namespace orrery
