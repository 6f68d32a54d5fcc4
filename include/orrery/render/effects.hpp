/// What is done to the picture after the scene has been drawn. Any of it can change from frame to frame.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>
#include <orrery/core/math.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace orrery {

/// The curve that fits HDR light into what a screen shows. docs/effects.md compares them.
enum class ToneMapper : std::uint8_t {
    standard,   ///< leaves light under 0.8 as it is, and rolls the rest off towards white
    pbrNeutral, ///< Khronos PBR Neutral, under which a PBR material shows its base colour
    agx,        ///< Sobotka's AgX: soft, and bright colours go to white without changing hue
    aces,       ///< Hill's fit of ACES: strong contrast, and darker than the others
    reinhard,   ///< L / (1 + L) of the luminance
    none,       ///< clips at 1
};

struct Exposure {
    float gain = 1;

    /// Whether the tone mapper is used. By default the standard one is, in a frame that has a light, and any other
    /// always is.
    std::optional<bool> toneMapping{};

    ToneMapper toneMapper = ToneMapper::standard;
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

/// Fog that lies low and thins with height, over the sky too. At a height y it stops
/// `density * exp((height - y) / falloffHeight)` of the light in each unit of distance.
struct HeightFog {
    Color color{0.5f, 0.58f, 0.7f}; ///< of what is wholly hidden. Its opacity is the most that the fog hides.
    float density = 0.02f;
    float height = 0;
    float falloffHeight = 8; ///< the rise over which it thins to 37%; 0 makes it the same at every height
    float startDistance = 0; ///< the air is clear up to this far from the camera

    float sunGlow = 0;      ///< how much of the sun's colour is added to `color`, looking straight at the sun
    float glowDegrees = 25; ///< the angle from the sun at which half of that is left
};

/// Blurs what is out of focus, as a thin lens does. At a depth z, a point spreads over an angle of
/// `aperture * abs(1 / focusDistance - 1 / z)` radians.
struct DepthOfField {
    float focusDistance = 0; ///< in front of the camera; 0 focuses each camera on its `target`
    float aperture = 0.1f;   ///< the lens's diameter, in the world's units: its focal length over its f-number
    float maxRadius = 0.02f; ///< of the blur, in heights of the picture; at most 0.1
};

/// Blurs each thing along the way that it moves in the picture while the shutter is open. It goes by `Frame::time`, so
/// the blur is as long at any frame rate.
struct MotionBlur {
    float shutterSeconds = 1.f / 120;
    float maxLength = 0.06f; ///< of a streak, in heights of the picture; at most 0.2

    /// Set it in a frame where the camera jumps, and that frame is sharp. A long jump is noticed without it.
    bool cut = false;
};

/// How models that are no entities move, for motion blur. See `Frame::moving`.
struct DrawnMotion {
    Vec3 velocity{0};        ///< in units a second
    Vec3 angularVelocity{0}; ///< an axis of the world times radians a second, about the first model's position
};

/// Changes the finished picture's colours by a lookup table (LUT), after tone mapping.
struct ColorGrading {
    Id table{};         ///< one of `Assets::colorTables`, or an image that `ColorTable::fromStrip` can read
    float strength = 1; ///< 0 changes nothing
};

/// A shader of the game's own, which makes each pixel out of the scene. See docs/rendering.md.
struct Effect {
    Id shader{};
    std::array<Vec4, 4> values{};
};

} // namespace orrery
