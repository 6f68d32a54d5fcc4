#include "../passes/pass_lists.hpp"

namespace orrery {

void Frame::needSunShadows() {}

Result<> drawShadowMap(RenderContext& context, const RenderView& camera) {
    if ((camera.features & feature::shadowed) == 0) return {};
    RenderView sun{.passes = shadowMapPasses(),
                   .scene = camera.scene,
                   .block = camera.block,
                   .viewpoint = {.frustum = frustumOf(context, camera.block.worldToShadow),
                                 .kind = Viewpoint::Kind::shadowMap,
                                 .layers = camera.scene->layers,
                                 .lodError = context.options.grainPixels * camera.block.shadowTexel.y},
                   .features = feature::depthOnly};
    sun.viewpoint.frustum.planes[Frustum::nearPlane] = Vec4{0}; // a caster can be any distance towards the sun
    return drawView(context, sun);
}

} // namespace orrery
