// Glass is drawn in one of two ways. Where it bends or blurs light, it shows a mipmapped copy of what has been drawn so
// far (screen-space refraction: Sousa, "Generic Refraction Simulation", GPU Gems 2, 2005). Otherwise it is blended in
// two steps, since OpenGL ES 3.0 cannot both multiply by one colour and add another in one. That is exact for thin,
// smooth glass however many panes there are, and it stands in for the first way in a view that has no copies.
#include "transparent_pass.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// The copies of a view may have as many rows in all as this many at full size.
constexpr int maxFullCopies = 4;

Result<> copySceneForGlass(const RenderContext& context, const RenderView& view) {
    // The scissor of a mirror's view would cut a smaller copy in the wrong place.
    context.gl.glDisable(GL_SCISSOR_TEST);
    Result<> copied = view.targets->scene.bindRefracted(context.options.refractionDivisor);
    context.gl.set(GL_SCISSOR_TEST, !view.scissor.empty());
    return copied;
}

void drawGlassRun(RenderContext& context, const GlassLayers::Run& run, Features features) {
    const Gl& gl = context.gl;
    const Catalog::Surface& surface = context.catalog.materials()[run.batch.state.material];
    const auto draw = [&](GlassStep step) {
        context.models.draw({&run.batch, 1}, features, step, run.faces != GlassLayers::Faces::all);
        ++context.stats.drawCalls;
    };
    gl.glDepthMask(surface.plan.solid ? GL_TRUE : GL_FALSE);
    gl.glCullFace(run.faces == GlassLayers::Faces::back ? GL_FRONT : GL_BACK);
    if (surface.glass && !run.refracts) {
        gl.glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
        draw(GlassStep::tint);
        gl.glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    }
    draw(run.refracts ? GlassStep::refract : GlassStep::reflect);
    gl.glCullFace(GL_BACK);
    gl.glDepthMask(GL_FALSE);
}

} // namespace

Result<> drawTransparent(RenderContext& context, RenderView& view) {
    const std::span batches = ModelPass::transparentBatches(*view.queue);
    context.gl.glDepthMask(GL_FALSE);
    context.gl.glEnable(GL_BLEND);
    if (std::none_of(batches.begin(), batches.end(),
                     [&](const Batch& batch) { return context.catalog.materials()[batch.state.material].glass; })) {
        context.models.draw(batches, view.features);
        return {};
    }

    const int divisor = view.targets != nullptr ? context.options.refractionDivisor : 0;
    const int maxCopies = divisor > 0 ? std::max(maxFullCopies / divisor, 1) : 0;
    const std::span runs =
        context.models.glassLayers.peel(context.catalog, *view.queue, batches, view.block.worldToClip, maxCopies);
    context.stats.drawCalls -= static_cast<int>(batches.size()); // the runs are counted in their place
    for (int layer = maxCopies; layer >= 0; --layer) {
        const auto needsCopy = [&](const GlassLayers::Run& run) { return run.layer == layer && run.refracts; };
        if (view.targets != nullptr && std::any_of(runs.begin(), runs.end(), needsCopy)) {
            if (Result<> copied = copySceneForGlass(context, view); !copied) return copied;
        }
        for (std::size_t i = runs.size(); i-- > 0;) {
            if (runs[i].layer == layer) drawGlassRun(context, runs[i], view.features);
        }
    }
    return {};
}

} // namespace orrery
