#pragma once

#include <orrery/core/bounds.hpp>

#include <cmath>

namespace orrery::collision {

/// A box that moves in a straight line, ready for slab tests against many others. It errs only towards a hit: the box
/// is padded, and the exit from each slab is put off, by more than floats round.
struct Path {
    static constexpr float slack = 1 + 1e-6f;

    Path(const Box& box, Vec3 direction) {
        for (int axis = 0; axis < 3; ++axis) {
            const float padding = (std::abs(box.min[axis]) + std::abs(box.max[axis])) * 2e-7f + 1e-9f;
            backwards[axis] = direction[axis] < 0;
            front[axis] = backwards[axis] ? box.min[axis] - padding : box.max[axis] + padding;
            rear[axis] = backwards[axis] ? box.max[axis] + padding : box.min[axis] - padding;
            // Finite, so that a distance of zero gives no NaN.
            const float speed = std::abs(direction[axis]);
            inverse[axis] = (backwards[axis] ? -1.f : 1.f) / (speed > 1e-30f ? speed : 1e-30f);
        }
    }

    bool reaches(const Box& box, float limit) const {
        float entering = 0;
        float leaving = limit;
        for (int axis = 0; axis < 3; ++axis) {
            entering = glm::max(entering, ((backwards[axis] ? box.max : box.min)[axis] - front[axis]) * inverse[axis]);
            leaving = glm::min(leaving, ((backwards[axis] ? box.min : box.max)[axis] - rear[axis]) * inverse[axis]);
        }
        return entering / slack <= leaving;
    }

    glm::bvec3 backwards{};
    Vec3 front{};
    Vec3 rear{};
    Vec3 inverse{};
};

} // namespace orrery::collision
