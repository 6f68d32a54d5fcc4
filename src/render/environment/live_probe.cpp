#include "../passes/pass_lists.hpp"

namespace orrery {

Result<> drawProbe(RenderContext& context, const RenderView& camera) {
    constexpr float probeLodBias = 1.5f; // what reflects a probe is curved, and shows it smaller
    const detail::DrawList::Scene& scene = *camera.scene;
    context.stats.probeFaces = context.probe.facesDue(scene.probe.has_value());
    for (int i = 0; i < context.stats.probeFaces; ++i) {
        const Camera eye = context.probe.nextCamera(scene.probe.value_or(Probe{}).position, scene.camera);
        SceneBlock block = camera.block;
        block.lookFrom(eye, 1, Int2{context.probe.size()}, scene.fog);
        RenderView face{probePasses(), &scene, block, viewpointOf(context, eye, block, scene.layers), camera.features};
        face.viewpoint.kind = Viewpoint::Kind::probe;
        face.viewpoint.lodErrorPerDepth *= probeLodBias;
        if (Result<> drawn = drawView(context, face); !drawn) return drawn;
    }
    if (context.stats.probeFaces > 0) context.probe.finish();
    context.countTime(RenderStage::probe);
    return {};
}

} // namespace orrery
