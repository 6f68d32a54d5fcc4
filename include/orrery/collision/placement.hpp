#pragma once

#include <orrery/core/transform.hpp>

namespace orrery {

/// Where a hull or a mesh is. Unlike a `Transform`, it stays exact through any chain of turns and uneven scales.
struct Placement {
    Mat3 axes{1};
    Vec3 position{0};

    Vec3 apply(Vec3 point) const { return position + axes * point; }

    /// A scale nearer to zero than a millionth counts as a millionth, so that a placement can always be undone.
    Placement transformed(const Transform& transform) const;

    bool operator==(const Placement&) const = default;
};

} // namespace orrery
