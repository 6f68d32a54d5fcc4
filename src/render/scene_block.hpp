#pragma once

#include <orrery/render/frame.hpp>

namespace orrery {

/// What every shader knows about the frame. shaders/common.glsl declares the same fields, and explains them.
struct SceneBlock {
    Mat4 worldToClip{1};
    Mat4 worldToShadow{1};
    Vec4 eye{0};
    Vec4 fogPlane{0};
    Color fogColor;
    Vec4 toSun{0};
    Color sunColor;
    Color ambientAbove;
    Color ambientBelow;
    Color backgroundTop;
    Color backgroundBottom;
    Vec4 shadowTexel{0};
    Vec4 canvasScale{0};

    /// `shadowMapSize` is 0 in a frame with no shadows.
    static SceneBlock of(const Frame& frame, int shadowMapSize);
};

/// The plane whose dot product with a point is how far in front of the camera that is.
Vec4 depthPlane(const Camera& camera);

} // namespace orrery
