#pragma once

#include <orrery/sim/mover.hpp>

namespace orrery {

/// What one mover can run into. Places count from where it began its move, so that they stay fine far from the origin.
class Surroundings {
public:
    struct Obstacle {
        Entity entity;
        float fraction = 0; ///< of a motion
        float depth = 0;    ///< of an overlap
        Vec3 normal{0};
        Vec3 point{0};
        bool carries = false; ///< whether it can be stood on there
    };

    Surroundings(const World& world, const Collisions& collisions, Entity entity);

    /// The first that the mover, grown by `margin`, meets on its way.
    std::optional<Obstacle> ahead(Vec3 from, Vec3 motion, float margin, Entity except = {}) const;

    /// The one that the mover, grown by `margin`, is deepest in.
    std::optional<Obstacle> deepest(Vec3 place, float margin) const;

    /// How far a point is above the mover's lowest point as it began.
    float heightOf(Vec3 point) const;

    bool gentle(Vec3 normal) const { return glm::dot(normal, mover_.top) >= leastRise_; }
    Vec3 origin() const { return origin_; }

    /// The mover's own, or more where floats are too coarse to keep that.
    float skin() const { return skin_; }

private:
    void eachSolid(const Box& area, FunctionRef<void(Entity, const Shape&)> found) const;
    bool carries(const Shape& solid, Vec3 normal, Vec3 point) const;

    const World& world_;
    const Collisions& collisions_;
    Entity entity_;
    Mover mover_;
    Filter filter_;
    Vec3 origin_;
    Shape shape_;
    Box bounds_;
    float leastRise_;
    float skin_;
};

} // namespace orrery
