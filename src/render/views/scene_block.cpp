#include "scene_block.hpp"

#include <orrery/core/exact.hpp>

namespace orrery {

Vec4 depthPlane(const Camera& camera) {
    return -glm::transpose(camera.view())[2];
}

void SceneBlock::lookFrom(const Camera& camera, float aspect, Int2 pixels, const Fog& fog) {
    const Mat4 projection = camera.projection(aspect);
    const Vec4 depth = depthPlane(camera);
    const bool orthographic = camera.orthographicHeight > 0;
    worldToView = camera.view();
    worldToClip = projection * worldToView;
    clipToWorld = glm::inverse(glm::dmat4{worldToClip});
    eye = orthographic ? Vec4{-Vec3{depth}, 0} : Vec4{camera.position, 1};
    viewport = {1.f / Vec2{pixels}, projection[0][0], projection[1][1]};
    if (fog.endDistance > fog.startDistance)
        fogPlane = (depth - Vec4{0, 0, 0, fog.startDistance}) / (fog.endDistance - fog.startDistance);
}

SceneBlock SceneBlock::of(const detail::DrawList::Scene& scene, Vec2 canvas, Int2 pixels) {
    const Camera& camera = scene.camera;
    const Sun& sun = scene.sun;
    const float aspect = canvas.x / canvas.y;
    const auto [top, bottom] = scene.ambient.value_or(Ambient{});
    const Vec4 above{top.r, top.g, top.b, 0};
    const Vec4 below{bottom.r, bottom.g, bottom.b, 0};

    SceneBlock block{
        .fogColor = scene.fog.color,
        .toSun = {sun.direction != Vec3{0} ? -glm::normalize(sun.direction) : up,
                  exact::cos(radians(sun.discDegrees / 2))},
        .sunColor = sun.color,
        .ambient = {Vec4{0}, (above - below) / 2.f, Vec4{0}, (above + below) / 2.f},
        .backgroundTop = scene.background.top,
        .backgroundBottom = scene.background.bottom,
        .canvasScale = {2 / canvas.x, -2 / canvas.y, 1, 0},
    };
    block.lookFrom(camera, aspect, pixels, scene.fog);
    return block;
}

} // namespace orrery
