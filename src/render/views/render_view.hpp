// A view is one drawing of the scene: by a camera, for a face of the probe, or in a mirror. All are
// run alike. They differ in their list of passes, which is in passes/pass_lists.cpp.
#pragma once

#include "render_context.hpp"

#include <span>

namespace orrery {

struct RenderView;

/// One step of a view. It does nothing in a view that does not need it.
struct RenderPass {
    RenderStage stage;
    Result<> (*run)(RenderContext& context, RenderView& view);
};

struct RenderView {
    std::span<const RenderPass> passes;
    const detail::DrawList::Scene* scene = nullptr; ///< its camera, layers and effects
    SceneBlock block;
    Viewpoint viewpoint;
    Features features = 0; ///< that its materials may use

    ViewTargets* targets = nullptr; ///< null for a probe's face, which is drawn straight into its output
    const Target* output = nullptr;
    Int2 pixels{0}; ///< of the scene, which `RenderOptions::scale` makes differ from those of the output
    Rect scissor{}; ///< in those pixels, from the bottom left: the part of a reflection that its mirror shows

    const DrawQueue* queue = nullptr; ///< what it sees, once it has been culled
};

/// The view through a scene's camera, into all of `output`. A canvas unit, which lines are measured in, is
/// `1 / unitsPerPixel` of the output's pixels. `scene` must outlast the view.
RenderView cameraView(const RenderContext& context, const detail::DrawList::Scene& scene, ViewTargets& targets,
                      const Target& output, float unitsPerPixel);

/// Draws the view's shadows, and then runs its passes in order, until one fails.
Result<> drawView(RenderContext& context, RenderView& view);

/// What a camera sees, where `block` has been set to look from it.
Viewpoint viewpointOf(const RenderContext& context, const Camera& camera, const SceneBlock& block,
                      std::uint32_t layers);

/// With `RenderTools::culling` off, it holds everything.
Frustum frustumOf(const RenderContext& context, const Mat4& worldToClip);

} // namespace orrery
