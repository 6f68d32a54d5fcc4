/// What is done to the picture after the scene has been drawn. Any of it can change from frame to frame.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>
#include <orrery/core/math.hpp>

#include <array>
#include <optional>

namespace orrery {

struct Exposure {
    float gain = 1;

    /// Leaves light under 0.8 as it is, and rolls the rest off towards white. By default, in a frame that has a light.
    std::optional<bool> toneMapping{};
};

/// Light above the threshold spills onto its surroundings.
struct Bloom {
    float strength = 0.5f; ///< how much of that light is added again, spread out
    float threshold = 1;
};

/// Glints along the line from a bright thing through the middle of the picture. It fades as the thing is covered, and
/// as it nears the edge.
struct Flare {
    Vec3 position{0};
    float radius = 1;     ///< of the thing, which does not hide its own flare
    bool distant = false; ///< `position` is then a direction, as for the sun, and `radius` is an angle in radians
    Color color = white;
};

struct HeightFog {
    float density = 0;
};

struct DepthOfField {
    float focusDistance = 10;
};

struct MotionBlur {
    float shutter = 0.5f;
};

struct ColorGrading {
    Id table{};
};

/// A shader of the game's own, which makes each pixel out of the scene. See docs/rendering.md.
struct Effect {
    Id shader{};
    std::array<Vec4, 4> values{};
};

} // namespace orrery
