#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/math.hpp>

namespace orrery {

/// Light from one direction. A frame has one at most.
struct Sun {
    Vec3 direction{-0.5f, -0.8f, -0.35f}; ///< in which the light travels; of any length
    Color color{0.9f, 0.85f, 0.75f};

    /// How far from the camera shadows fall. Less is sharper, and 0 is none.
    float shadowDistance = 0;
};

/// Light from all around, which goes from one colour on what faces up to another on what faces down.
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

/// What is behind everything: a gradient over the picture.
struct Background {
    Color top{0.01f, 0.016f, 0.04f};
    Color bottom{0.05f, 0.08f, 0.15f};
};

} // namespace orrery
