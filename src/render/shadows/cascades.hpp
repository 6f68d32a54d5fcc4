// Cascaded shadow maps: where the sun's maps lie. It makes no GL call.
//
// The view is cut by the practical split scheme: Zhang et al., "Parallel-Split Shadow Maps for Large-scale Virtual
// Environments", 2006. A tight fit to each slice would change its texels whenever the camera turned, and the edges of
// shadows would shimmer. So each map covers a sphere round its slice, whose size is constant, and moves in whole
// texels: Valient, "Stable Rendering of Cascaded Shadow Maps", 2008.
#pragma once

#include <orrery/render/camera.hpp>
#include <orrery/render/lights.hpp>

#include <array>

namespace orrery {

/// The maps of one view, from the sharpest to the coarsest.
struct Cascades {
    static constexpr int maxCount = 4;

    /// How far a map reaches towards the sun, in its own radii, as in shaders/cascade/sunlight.glsl. A caster that is
    /// further still has its vertices pressed onto the near plane, which is wrong for a triangle that crosses that
    /// plane: it sinks, and lets the sun through. So the plane is as far off as 24 bits of depth allow.
    static constexpr float reachToSun = 511;

    Mat3 worldToSun{1};                     ///< the sun's space has the sun towards +z
    std::array<Sphere, maxCount> covered{}; ///< in that space; a map holds the square round its sphere
    int count = 0;
    bool lastIsFar = false; ///< see `Sun::farShadowDistance`

    /// For what `camera` sees, in at most `most` maps of `size` texels a side, but for one more where that is 1 and the
    /// sun has far shadows. `projectionScales` are the first two terms of the diagonal of the camera's projection.
    static Cascades ofView(const Sun& sun, const Camera& camera, Vec2 projectionScales, int most, int size);

    /// Likewise for all that is round a point, as far as `farDistance`.
    static Cascades around(const Sun& sun, Vec3 eye, float farDistance, int most, int size);

    /// To the space in which a cascade's sphere is the unit sphere.
    Mat4 worldToUnit(int cascade) const;

    Mat4 worldToClip(int cascade) const;

    /// For shaders: what takes the first cascade's unit space to each one's. Its columns hold the offsets in x, y and
    /// z, and then the scales.
    Mat4 fromFirst() const;

    bool operator==(const Cascades&) const = default;
};

} // namespace orrery
