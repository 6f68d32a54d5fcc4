#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>
#include <orrery/core/math.hpp>

namespace orrery {

/// Light from one direction. A frame has one at most. A white surface that faces a light shows that light's colour.
struct Sun {
    Vec3 direction{-0.5f, -0.8f, -0.35f}; ///< in which the light travels; of any length
    Color color{0.9f, 0.85f, 0.75f};

    /// How far from the camera shadows fall. Less is sharper, and 0 is none. A long distance is split into cascades.
    float shadowDistance = 0;

    float discDegrees = 0; ///< above 0, a disc of this width is drawn on the sky

    /// Beyond `shadowDistance`, large things such as hills and the roofs of caves still cast coarse shadows, up to this
    /// far from the camera. That takes one shadow map.
    float farShadowDistance = 0;
};

/// At a distance d it gives `color / (1 + (d / halfDistance)^2) * (1 - (d / range)^4)^2`.
struct PointLight {
    Vec3 position{0};
    Color color = white;
    float range = 10;
    float halfDistance = 0; ///< 0 is a third of the range

    bool shadows = false;             ///< see `SpotLight::maxWithShadows`
    float shadowNearDistance = 0.05f; ///< what is nearer to the light than this, such as its bulb, casts no shadow
};

/// A point light within a cone, whose edge is soft between two angles from its axis.
struct SpotLight {
    /// Of more point and spot lights than this that ask for shadows, those that add least to the picture cast none.
    static constexpr std::size_t maxWithShadows = 32;

    Vec3 position{0};
    Vec3 direction = forward;
    Color color = white;
    float range = 20;
    float halfDistance = 0;
    float innerDegrees = 18;
    float outerDegrees = 28;
    bool shadows = false;
    float shadowNearDistance = 0.05f;
};

/// Light from all around, which goes from one colour on what faces up to another on what faces down. A frame that has
/// a sky, and is given none of this, is lit by the sky.
struct Ambient {
    Color above{0.22f, 0.26f, 0.34f};
    Color below{0.07f, 0.07f, 0.09f};
};

/// Surfaces fade evenly to `color` between two distances in front of the camera.
struct Fog {
    Color color = black;
    float startDistance = 0;
    float endDistance = 0; ///< no fog unless it is beyond the start
};

/// What is behind everything where there is no sky: a gradient over the picture.
struct Background {
    Color top{0.01f, 0.016f, 0.04f};
    Color bottom{0.05f, 0.08f, 0.15f};
};

/// A cube map of the scene, drawn from one point, for materials with `Reflection::live`. Those are left out of it, as
/// is any draw whose look is not `reflected`.
struct Probe {
    Vec3 position{0};
};

} // namespace orrery
