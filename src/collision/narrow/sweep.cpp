// When a moving shape meets another.
#include <orrery/collision/narrow_phase.hpp>

#include "manifold.hpp"
#include "pieces.hpp"

#include <algorithm>

namespace orrery {

using namespace collision;

namespace {

struct Touch {
    double fraction;
    Separation separation; ///< at that time
};

/// The gap is a convex function of time, so Newton's method comes at its first zero from before, and cannot step over
/// it: van den Bergen, "Ray Casting against General Convex Objects", 2004. It aims a little past the surface, which
/// tells running into a shape from brushing along it.
std::optional<Touch> firstTouch(Convex a, DVec3 motion, Convex b, double limit) {
    const DVec3 start = a.center - b.center;
    b.center = DVec3{0};
    const double past = 8 * toleranceOf(a, b) + 1e-13 * (glm::length(start) + glm::length(motion));
    if (a.halfThickness() + b.halfThickness() < 2 * past) a.radius += 2 * past; // or it could never be that deep

    double time = 0;
    for (int round = 0;; ++round) {
        a.center = start + motion * time;
        const Separation apart = separation(a, b, endless);
        const double closing = -dot(motion, apart.normal);
        if (closing <= past) return std::nullopt;
        const double touching = time + apart.gap / closing;
        if (touching > limit + past / closing) return std::nullopt;
        if (apart.gap < -past / 2 || round == 64) {
            const bool fromTheStart = touching * closing < past;
            return Touch{fromTheStart ? 0 : std::min(touching, 1.), {round == 0 ? apart.gap : 0, apart.normal}};
        }
        time = touching + past / closing;
    }
}

/// What the slab method makes of two axis-aligned boxes: Ericson, "Real-Time Collision Detection", 2005, section 5.5.8.
struct Slabs {
    double entering = -endless;
    double leaving = endless;
    int axis = 1; ///< the last to be entered

    Slabs(const Box& box, Vec3 motion, const Box& obstacle) {
        for (const int along : {1, 0, 2}) {
            const double toNearSide = double{obstacle.min[along]} - box.max[along];
            const double toFarSide = double{obstacle.max[along]} - box.min[along];
            if (motion[along] == 0) {
                if (toNearSide >= 0 || toFarSide <= 0) leaving = -1;
                continue;
            }
            const bool ahead = motion[along] > 0;
            const double enters = (ahead ? toNearSide : toFarSide) / motion[along];
            leaving = std::min(leaving, (ahead ? toFarSide : toNearSide) / motion[along]);
            if (enters <= entering) continue;
            entering = enters;
            axis = along;
        }
    }

    bool miss() const { return entering > std::min(leaving, 1.) || leaving < 0; }

    /// They start apart and meet squarely. What is neither this nor a miss is left to the general method.
    bool hit() const { return entering >= 0 && entering < leaving; }
};

Impact impactOf(const Slabs& slabs, const Box& box, Vec3 motion, const Box& obstacle) {
    Impact impact{roundedDown(slabs.entering) + 0.f};
    const Box there = box.moved(motion * impact.fraction);
    impact.point = Box{glm::max(there.min, obstacle.min), glm::min(there.max, obstacle.max)}.center();
    impact.point[slabs.axis] = (motion[slabs.axis] > 0 ? obstacle.min : obstacle.max)[slabs.axis];
    impact.normal[slabs.axis] = motion[slabs.axis] > 0 ? -1 : 1;
    return impact;
}

} // namespace

std::optional<Impact> sweep(const Shape& shape, Vec3 motion, const Shape& obstacle, float margin) {
    if (!isUsable({motion, motion})) return std::nullopt;
    const auto* box = std::get_if<Box>(&shape);
    const auto* other = std::get_if<Box>(&obstacle);
    if (box != nullptr && other != nullptr && margin == 0 && isUsable(*box) && isUsable(*other)) {
        const Slabs slabs{*box, motion, *other};
        if (slabs.miss()) return std::nullopt;
        if (slabs.hit()) return impactOf(slabs, *box, motion, *other);
    }

    std::optional<Pieces> first;
    Touch best{1, {}};
    eachPieces(shape, margin, motion, obstacle, [&](const Pieces& pieces) {
        const std::optional<Touch> touch = firstTouch(pieces.a, motion, pieces.b, best.fraction);
        if (touch && (!first || std::tie(touch->fraction, touch->separation.gap, pieces.triangle) <
                                    std::tie(best.fraction, best.separation.gap, first->triangle))) {
            first = pieces;
            best = *touch;
        }
        return best.fraction;
    });
    if (!first) return std::nullopt;

    first->a.center += DVec3{motion} * best.fraction;
    Manifold manifold;
    manifold.add(first->a, first->b, best.separation, endless);
    DVec3 sum{0};
    for (const Manifold::Point& point : manifold.points()) sum += point.position;
    return Impact{roundedDown(best.fraction) + 0.f, best.separation.normal,
                  sum / static_cast<double>(manifold.points().size()), first->triangle};
}

} // namespace orrery
