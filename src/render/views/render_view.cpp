#include "render_view.hpp"

#include "../passes/pass_lists.hpp"

namespace orrery {

Viewpoint viewpointOf(const RenderContext& context, const Camera& camera, const SceneBlock& block,
                      std::uint32_t layers) {
    Viewpoint viewpoint{
        .frustum = frustumOf(context, block.worldToClip), .depthPlane = depthPlane(camera), .layers = layers};
    const float pixel = 2 * block.viewport.y / block.viewport.w; // its height in the world, at a depth of 1
    (camera.orthographicHeight > 0 ? viewpoint.lodError : viewpoint.lodErrorPerDepth) =
        context.catalog.lodPolicy().errorPixels * pixel;
    return viewpoint;
}

Frustum frustumOf(const RenderContext& context, const Mat4& worldToClip) {
    return context.tools.culling ? Frustum::of(worldToClip) : Frustum{};
}

RenderView cameraView(const RenderContext& context, const detail::DrawList::Scene& scene, ViewTargets& targets,
                      const Target& output, float unitsPerPixel) {
    const Int2 pixels = glm::max(Int2{glm::round(Vec2{output.size} * context.options.scale)}, 1);
    const Features features = scene.sun.shadowDistance > 0 ? context.features : context.features & ~feature::shadowed;
    SceneBlock block = SceneBlock::of(scene, Vec2{output.size} * unitsPerPixel, pixels);
    block.canvasScale.z = 1 / unitsPerPixel;
    block.lightScale = context.format.scale;
    block.seconds = static_cast<float>(context.list->seconds);
    RenderView view{.passes = cameraPasses(),
                    .scene = &scene,
                    .block = block,
                    .viewpoint = viewpointOf(context, scene.camera, block, scene.layers),
                    .features = features,
                    .targets = &targets,
                    .output = &output,
                    .pixels = pixels};
    for (const auto& extension : context.extensions) {
        if (extension) extension->setUp(context, view);
    }
    return view;
}

Result<> drawView(RenderContext& context, RenderView& view) {
    if (Result<> ready = context.runExtensions(RenderHook::beforeView, view); !ready) return ready;
    context.useBlock(view.block);
    for (const RenderPass& pass : view.passes) {
        if (Result<> done = pass.run(context, view); !done) return done;
        context.countTime(pass.stage);
    }
    return {};
}

} // namespace orrery
