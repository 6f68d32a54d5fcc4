#include "scene_block.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// The smallest sphere around what the camera sees as far as `distance`. Its radius does not change as the camera
/// moves.
Sphere sphereAroundView(const Camera& camera, float aspect, float distance) {
    const Mat4 projection = camera.projection(aspect);
    const float corner = glm::length(Vec2{1 / projection[0][0], 1 / projection[1][1]});
    const bool orthographic = camera.orthographicHeight > 0;
    const float farCorner = orthographic ? corner : corner * distance;
    const float along = orthographic ? distance / 2 : std::min(distance, distance * (1 + corner * corner) / 2);
    return {camera.position + Vec3{depthPlane(camera)} * along, glm::length(Vec2{farCorner, distance - along})};
}

/// The map moves in whole texels, so the edges of shadows do not crawl as the camera moves.
Mat4 shadowMatrix(Sphere sphere, Vec3 sunDirection, float texel) {
    const Mat3 toSunSpace = glm::transpose(glm::mat3_cast(exact::lookAlong(sunDirection)));
    const Vec3 center = glm::round(toSunSpace * sphere.center / texel) * texel;
    const Vec3 low = center - sphere.radius;
    const Vec3 high = center + sphere.radius;
    return glm::ortho(low.x, high.x, low.y, high.y, -high.z - sphere.radius, -low.z) * Mat4{toSunSpace};
}

} // namespace

Vec4 depthPlane(const Camera& camera) {
    return -glm::transpose(camera.view())[2];
}

SceneBlock SceneBlock::of(const Frame& frame, int shadowMapSize) {
    const auto& [camera, sun, ambient, fog, background] = frame.list().scene;
    const Vec2 pixels{frame.list().pixels};
    const Vec2 canvas = frame.canvasSize();
    const float aspect = pixels.x / pixels.y;
    const Vec4 depth = depthPlane(camera);

    SceneBlock block{
        .worldToClip = camera.projection(aspect) * camera.view(),
        .eye = camera.orthographicHeight > 0 ? Vec4{-Vec3{depth}, 0} : Vec4{camera.position, 1},
        .fogColor = fog.color,
        .toSun = {sun.direction != Vec3{0} ? -glm::normalize(sun.direction) : up, 0},
        .sunColor = sun.color,
        .ambientAbove = ambient.above,
        .ambientBelow = ambient.below,
        .backgroundTop = background.top,
        .backgroundBottom = background.bottom,
        .canvasScale = {2 / canvas.x, -2 / canvas.y, pixels.y / canvas.y, 0},
    };
    if (fog.endDistance > fog.startDistance) {
        block.fogPlane = (depth - Vec4{0, 0, 0, fog.startDistance}) / (fog.endDistance - fog.startDistance);
    }
    if (shadowMapSize > 0) {
        Sphere covered = sphereAroundView(camera, aspect, std::min(sun.shadowDistance, camera.farDistance));
        covered.radius /= 0.92f; // shadows fade out over the map's rim
        const float texel = 1 / static_cast<float>(shadowMapSize);
        block.shadowTexel = {texel, 2 * covered.radius * texel, 0, 0};
        block.worldToShadow = shadowMatrix(covered, -Vec3{block.toSun}, block.shadowTexel.y);
    }
    return block;
}

} // namespace orrery
