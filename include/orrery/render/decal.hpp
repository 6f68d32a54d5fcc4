#pragma once

#include <orrery/core/bounds.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>
#include <orrery/core/transform.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace orrery {

/// An image that is projected onto the opaque surfaces within a box. Give it to `Frame::decal`.
struct ProjectedDecal {
    /// Of a cube one unit across, which projects along its -y, so that with no rotation it lies on the ground. The
    /// image's right is +x, and its top is -z.
    Transform transform{};

    Id image{};         ///< with none, it is a soft round spot, or in a strip a band with soft sides
    Color tint = white; ///< multiplies the image. Black only darkens what is there, and needs no lighting.
    Id normalMap{};

    /// With one, it is a PBR surface that shines, such as a puddle. With none it is matte.
    std::optional<float> roughness{};

    Color emissive = black;
    Id emissiveMap{};            ///< multiplies `emissive`
    Rect source{{0, 0}, {1, 1}}; ///< the part of its images that it shows, in fractions; past 1 they repeat

    /// It fades out between these angles of a surface's normal from the box's +y.
    float fadeStartDegrees = 60;
    float fadeEndDegrees = 80;

    /// It fades out over this part of the way from the box's top and bottom to its middle.
    float depthFade = 0.5f;

    /// It lands on what is on any of these render layers. To keep it off a car, put the car on another.
    std::uint32_t receivers = 1;

    /// A higher one lies over a lower one. Of equal ones that have the same images, the later call lies on top.
    int order = 0;

    /// Where a link of a strip meets the next.
    struct Joint {
        Vec3 position{0};
        Vec3 direction = forward; ///< in which the strip runs. The link is cut off at right angles to it.
        float opacity = 1;
    };

    /// Makes it a link of a strip, whose image runs from the first joint to the second. Links that share a joint
    /// neither part nor overlap. `SkidTrail` makes them.
    std::optional<std::array<Joint, 2>> joints{};

    /// The box for a square mark, `size` across and half as deep, at a point of a surface that has this normal.
    static Transform at(Vec3 position, Vec3 normal, float size, float turnRadians = 0);
};

} // namespace orrery
