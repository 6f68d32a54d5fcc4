#pragma once

#include "../resources/catalog.hpp"
#include "../visibility/draw_queue.hpp"

namespace orrery {

/// Sorts a view's transparent models into layers, so that glass shows the glass behind it with few copies of the scene.
///
/// It is depth peeling (Everitt, "Interactive Order-Independent Transparency", 2001) of bounding boxes, on a coarse
/// grid. An instance's layer is the number of refracting surfaces in front of it. Those of one layer do not overlap, so
/// they can share a copy: a shelf of bottles side by side needs one, and a bottle behind a frosted pane two.
class GlassLayers {
public:
    enum class Faces : std::uint8_t { all, front, back };

    /// Some of a batch's instances.
    struct Run {
        Batch batch;
        Faces faces;
        int layer; ///< 0 is the nearest
        bool refracts;
    };

    /// `batches` are the queue's transparent ones. The runs go from front to back, and are good until the next call.
    /// Glass that lies deeper than `maxCopies` allows shares the last copy, and with no copies none refracts.
    std::span<const Run> peel(const Catalog& catalog, const DrawQueue& queue, std::span<const Batch> batches,
                              const Mat4& worldToClip, int maxCopies);

private:
    static constexpr int side = 32; ///< tiles

    Rect areaOf(const Catalog& catalog, const Batch& batch, const Instance& instance, const Mat4& worldToClip);
    int cover(Rect area, bool refracts, int maxCopies);

    std::array<std::array<std::uint8_t, side>, side> layersInFront_{};
    std::vector<Run> runs_;
    std::vector<Box> meshBounds_; ///< empty until a mesh is first seen
    std::uint32_t revision_ = 0;  ///< of the catalog that they are from
};

} // namespace orrery
