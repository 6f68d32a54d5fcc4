#include "pass_lists.hpp"

#include "../materials/transparent_pass.hpp"

namespace orrery {
namespace {

template <RenderHook Hook> Result<> extend(RenderContext& context, RenderView& view) {
    return context.runExtensions(Hook, view);
}

// ---- Targets

Result<> beginScene(RenderContext&, RenderView& view) {
    return view.targets->scene.begin(view.pixels);
}

Result<> beginProbeFace(RenderContext& context, RenderView& view) {
    view.output->bind(context.gl);
    context.gl.glDepthMask(GL_TRUE);
    context.gl.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return {};
}

Result<> beginReflection(RenderContext& context, RenderView& view) {
    if (Result<> begun = beginScene(context, view); !begun) return begun;
    const Int2 corner{view.scissor.min};
    const Int2 size{view.scissor.size()};
    context.gl.glScissor(corner.x, corner.y, size.x, size.y);
    context.gl.glEnable(GL_SCISSOR_TEST);
    return {};
}

/// A reflection stays in linear light, so that it is tone-mapped and blooms with the view that shows it.
Result<> storeReflection(RenderContext& context, RenderView& view) {
    const SceneTarget& scene = view.targets->scene;
    scene.resolve(false);
    copyPixels(context.gl, scene.light().framebuffer, view.output->framebuffer, view.pixels);
    context.gl.glDisable(GL_SCISSOR_TEST);
    ++context.stats.reflections;
    return {};
}

Result<> resolveScene(RenderContext& context, RenderView& view) {
    const bool depthIsRead = !context.list->flares.empty() || view.scene->effect.shader || view.scene->depthOfField ||
                             view.scene->motionBlur || context.tools.shown != RenderTools::Buffer::picture;
    view.targets->scene.resolve(depthIsRead);
    return {};
}

// ---- Visibility

Result<> cullModels(RenderContext& context, RenderView& view) {
    view.queue = &context.collector.collect(view.viewpoint);
    context.models.upload(*view.queue);
    context.stats.drawCalls += static_cast<int>(view.queue->batches().size());
    for (const Batch& batch : view.queue->batches())
        context.stats.triangles += batch.instances * context.catalog.meshes()[batch.state.mesh].triangles();
    return {};
}

Result<> countVisible(RenderContext& context, RenderView& view) {
    RenderStats& stats = context.stats;
    ++stats.cameras;
    stats.sceneDrawCalls += static_cast<int>(view.queue->batches().size());
    stats.modelsDrawn += context.collector.modelsDrawn();
    stats.modelsCulled += context.collector.modelsCulled();
    return {};
}

// ---- The scene

/// The probe is always drawn forward.
bool isDeferred(const RenderContext& context, const RenderView& view) {
    return context.options.deferred && view.targets != nullptr;
}

Result<> drawOpaque(RenderContext& context, RenderView& view) {
    context.models.drawOpaque(*view.queue, view.features | (isDeferred(context, view) ? feature::gBuffer : 0u));
    return {};
}

Result<> lightGBuffer(RenderContext& context, RenderView& view) {
    if (!isDeferred(context, view)) return {};
    const SceneTarget& scene = view.targets->scene;
    scene.bindLightOnly();
    scene.bindGBuffer(true);
    context.gl.glDisable(GL_DEPTH_TEST);
    context.gl.glEnable(GL_BLEND);
    context.programs.get("deferred.glsl", view.features & deferredFeatures).use(context.gl);
    context.drawFullScreen();
    scene.bindGBuffer(false);
    scene.bindLightAndDepth();
    return {};
}

bool showsSky(const RenderView& view) {
    return view.scene->showsSky && (view.features & feature::sky) != 0;
}

/// After the opaque things, so that the depth test spares the pixels that they cover.
Result<> drawSky(RenderContext& context, RenderView& view) {
    context.gl.glEnable(GL_DEPTH_TEST);
    context.gl.glDepthMask(GL_FALSE);
    context.gl.glDisable(GL_BLEND);
    const Features inProbe = view.viewpoint.kind == Viewpoint::Kind::probe ? feature::probe : 0u;
    context.programs.get("sky.glsl", showsSky(view) ? feature::sky | inProbe : 0u).use(context.gl);
    context.drawFullScreen();
    return {};
}

Result<> drawLens(RenderContext& context, RenderView& view) {
    const Effect& lens = view.scene->lens;
    const std::uint32_t shader = context.assets.shaders.position(lens.shader);
    if (shader == detail::IdMap::none) {
        if (lens.shader) context.catalog.reportMissing("shader", lens.shader);
        return {};
    }
    view.targets->scene.bindCopy();
    context.gl.glDisable(GL_DEPTH_TEST);
    context.programs.get("lens.glsl", 0, shader)
        .use(context.gl, {{"effectValues[0]", lens.values[0]},
                          {"effectValues[1]", lens.values[1]},
                          {"effectValues[2]", lens.values[2]},
                          {"effectValues[3]", lens.values[3]},
                          {"showsSky", showsSky(view)}});
    context.drawFullScreen();
    view.targets->scene.unbindCopy();
    return {};
}

Result<> drawLines(RenderContext& context, RenderView& view) {
    context.stats.drawCalls += context.lines.draw(*context.list, view.viewpoint.layers);
    return {};
}

// ---- Post-processing

/// A scene at a lower resolution is finished at its own size and then upscaled, which shades fewer pixels.
Result<> finishPicture(RenderContext& context, RenderView& view) {
    const Gl& gl = context.gl;
    const Target& output = *view.output;
    Target& low = view.targets->lowResolution;
    const bool upscaled = view.pixels.y < output.size.y;
    if (Result<> resized = upscaled ? low.resize(gl, view.pixels, {GL_RGBA8}) : Result<>{}; !resized) return resized;

    context.finish.draw(*context.list, *view.scene, view.targets->scene, showsSky(view), context.tools.shown,
                        upscaled ? low : output);
    ++context.stats.drawCalls;
    if (!upscaled) return {};
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, output.framebuffer);
    gl.glBlitFramebuffer(0, 0, low.size.x, low.size.y, 0, 0, output.size.x, output.size.y, GL_COLOR_BUFFER_BIT,
                         GL_LINEAR);
    output.bind(gl);
    return {};
}

} // namespace

// clang-format off
std::span<const RenderPass> cameraPasses() {
    static constexpr auto passes = std::to_array<RenderPass>({
        {RenderStage::opaque, beginScene},
        {RenderStage::opaque, cullModels},
        {RenderStage::opaque, countVisible},
        {RenderStage::occlusion, extend<RenderHook::beforeOpaque>},
        {RenderStage::opaque, drawOpaque},
        {RenderStage::decals, extend<RenderHook::afterOpaque>},
        {RenderStage::lighting, lightGBuffer},
        {RenderStage::transparent, drawSky},
        {RenderStage::decals, extend<RenderHook::afterSky>},
        {RenderStage::transparent, drawLens},
        {RenderStage::transparent, drawTransparent},
        {RenderStage::transparent, extend<RenderHook::afterTransparent>},
        {RenderStage::transparent, drawLines},
        {RenderStage::transparent, resolveScene},
        {RenderStage::blur, extend<RenderHook::afterScene>},
        {RenderStage::finish, finishPicture},
    });
    return passes;
}

std::span<const RenderPass> reflectionPasses() {
    static constexpr auto passes = std::to_array<RenderPass>({
        {RenderStage::opaque, beginReflection},
        {RenderStage::opaque, cullModels},
        {RenderStage::occlusion, extend<RenderHook::beforeOpaque>},
        {RenderStage::opaque, drawOpaque},
        {RenderStage::decals, extend<RenderHook::afterOpaque>},
        {RenderStage::lighting, lightGBuffer},
        {RenderStage::transparent, drawSky},
        {RenderStage::decals, extend<RenderHook::afterSky>},
        {RenderStage::transparent, drawTransparent},
        {RenderStage::transparent, extend<RenderHook::afterTransparent>},
        {RenderStage::transparent, drawLines},
        {RenderStage::transparent, storeReflection},
    });
    return passes;
}

std::span<const RenderPass> probePasses() {
    static constexpr auto passes = std::to_array<RenderPass>({
        {RenderStage::probe, beginProbeFace},
        {RenderStage::probe, cullModels},
        {RenderStage::probe, extend<RenderHook::beforeOpaque>},
        {RenderStage::probe, drawOpaque},
        {RenderStage::probe, drawSky},
        {RenderStage::probe, extend<RenderHook::afterSky>},
        {RenderStage::probe, drawTransparent},
    });
    return passes;
}
// clang-format on

} // namespace orrery
