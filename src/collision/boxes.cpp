#include <orrery/collision/boxes.hpp>

#include <algorithm>
#include <limits>

namespace orrery {

// The slab method: Ericson, "Real-Time Collision Detection", 2005, section 5.5.8.
std::optional<Impact> sweep(const Box& box, Vec3 motion, const Box& obstacle) {
    Impact impact{std::numeric_limits<float>::lowest()};
    float leaving = std::numeric_limits<float>::max();

    for (const int axis : {1, 0, 2}) {
        const float toNearSide = obstacle.min[axis] - box.max[axis];
        const float toFarSide = obstacle.max[axis] - box.min[axis];
        if (motion[axis] == 0) {
            if (toNearSide >= 0 || toFarSide <= 0) return std::nullopt;
            continue;
        }
        const bool ahead = motion[axis] > 0;
        const float entering = (ahead ? toNearSide : toFarSide) / motion[axis];
        leaving = std::min(leaving, (ahead ? toFarSide : toNearSide) / motion[axis]);
        if (entering > impact.fraction) {
            impact = {entering};
            impact.normal[axis] = ahead ? -1 : 1;
        }
    }
    if (impact.fraction < 0 || impact.fraction > 1 || impact.fraction >= leaving) return std::nullopt;
    return impact;
}

} // namespace orrery
