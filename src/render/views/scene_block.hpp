#pragma once

#include <orrery/render/detail/draw_list.hpp>

namespace orrery {

/// The uniform block that tells every shader about one view. shaders/common.glsl declares the same fields, and explains
/// them.
struct SceneBlock {
    Mat4 worldToClip{1};
    Mat4 clipToWorld{1};
    Mat4 worldToView{1};
    Mat4 worldToShadow{1};
    Vec4 eye{0};
    Vec4 fogPlane{0};
    Color fogColor;
    Vec4 toSun{0};
    Color sunColor;
    std::array<Vec4, 4> ambient{};
    Color backgroundTop;
    Color backgroundBottom;
    Vec4 shadowTexel{0};
    Vec4 canvasScale{0};
    Vec4 viewport{0};
    float lightScale = 1;
    float skyLevels = 0;
    float probeLevels = 0;
    float seconds = 0;

    /// As the scene's camera sees it, in `pixels`, which show `canvas` units.
    static SceneBlock of(const detail::DrawList::Scene& scene, Vec2 canvas, Int2 pixels);

    void lookFrom(const Camera& camera, float aspect, Int2 pixels, const Fog& fog);
};

/// The plane whose dot product with a point is how far in front of the camera that is.
Vec4 depthPlane(const Camera& camera);

} // namespace orrery
