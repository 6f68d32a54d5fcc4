#pragma once

#include <orrery/core/bounds.hpp>

#include <cstdint>
#include <optional>

namespace orrery {

/// A picture of a room in all directions, which the shiny surfaces in that room reflect in place of the sky. Give it in
/// every frame. It is captured in the first, and again when a field or an asset changes. What is drawn with
/// `Look::reflected` off, as things that move should be, is left out of it.
struct ReflectionProbe {
    /// Of more than this in a frame, those nearest to the camera are used.
    static constexpr std::size_t maxPerFrame = 16;

    /// The room, up to its walls. Where boxes overlap, the smaller one counts.
    Box box{};

    /// From where it is captured. With none, that is the middle of the box.
    std::optional<Vec3> position{};

    /// Beyond the box it fades over this distance, to another probe or to the sky.
    float blendDistance = 1;

    /// Puts what it shows on the walls of the box, so that reflections line up with the room. Without this, all that it
    /// shows seems far away, which suits a place in the open.
    bool boxProjection = true;

    /// Change it to have the room captured again, as when its lights go out.
    std::uint32_t revision = 0;
};

} // namespace orrery
