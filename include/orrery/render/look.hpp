#pragma once

#include <orrery/assets/animation.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/transform.hpp>

#include <array>
#include <span>

namespace orrery {

/// Changes one named part of a model. Its offset and visibility also apply to the parts below it.
struct PartPose {
    Id part{};
    Transform offset{}; ///< in the part's own space
    Id material{};
    bool visible = true;
    std::array<float, 4> weights{}; ///< added to those of its first morph targets
};

/// How one draw differs from the model as it was made.
struct Look {
    Id material{};                     ///< replaces every material
    Color tint = white;                ///< multiplies the colour. An opacity under 1 makes the model transparent.
    Transform offset{};                ///< in the model's own space
    std::span<const PartPose> parts{}; ///< copied by the draw call
    bool shadows = true;               ///< whether it casts and takes them. A backdrop is cheaper without.
    bool reflected = true;             ///< whether the frame's `Probe` sees it
    Animator animation{};              ///< `parts` are posed on top of it

    /// The transform of every part within its parent, such as an `animation::Pose` has, in place of `animation`. It is
    /// copied by the draw call. One whose size is not the model's number of parts is ignored, with a warning.
    std::span<const Transform> pose{};

    /// Likewise, the weights of the morph targets of each part in turn, in place of those of `animation`.
    std::span<const float> morphWeights{};

    Id variant{}; ///< one of `Model::variants`
};

} // namespace orrery
