// Collide and slide, after Fauerby, "Improved Collision Detection and Response", 2003.
//
// A move begins and ends with the mover a skin away from everything. In between, each leg is swept with a thinner
// margin than the one before. So a leg that runs along the surface which stopped the last one starts clear of it, and
// neither rounding nor the seams between floor tiles can catch it.
#include <orrery/sim/mover.hpp>

#include "surroundings.hpp"

#include <orrery/core/log.hpp>
#include <orrery/sim/setup.hpp>

#include <algorithm>

namespace orrery {
namespace {

using Obstacle = Surroundings::Obstacle;

constexpr int mostLegs = 6;

/// The surfaces that a move has run into.
class Walls {
public:
    void add(Vec3 normal) { normals_[count_++] = normal; }

    /// The motion nearest to `wanted` that goes into none of them: along one, along the crease of two, or none.
    Vec3 allow(Vec3 wanted) const {
        const std::span<const Vec3> normals{normals_.data(), count_};
        const float rounding = -1e-5f * glm::length(wanted);
        Vec3 best{0};
        const auto offer = [&](Vec3 motion) {
            const bool free = std::all_of(normals.begin(), normals.end(),
                                          [&](Vec3 normal) { return glm::dot(motion, normal) >= rounding; });
            if (free && glm::dot(motion, motion) > glm::dot(best, best)) best = motion;
        };
        offer(wanted);
        for (std::size_t i = 0; i < count_; ++i) {
            offer(wanted - normals[i] * glm::dot(wanted, normals[i]));
            for (const Vec3 other : normals.first(i)) {
                const Vec3 crease = glm::cross(normals[i], other);
                if (glm::dot(crease, crease) > 1e-8f)
                    offer(crease * (glm::dot(wanted, crease) / glm::dot(crease, crease)));
            }
        }
        return best;
    }

private:
    std::array<Vec3, std::size_t{2} * mostLegs> normals_{};
    std::size_t count_ = 0;
};

class Move {
public:
    Move(World& world, const Collisions& collisions, Entity entity)
        : world_(world),
          entity_(entity),
          around_(world, collisions, entity),
          mover_(world.get<Mover>(entity)),
          stoodOn_(mover_.ground),
          leanedOn_(wallsMet()),
          skin_(around_.skin()) {
        leaveGround();
        mover_.wall = {};
        mover_.wallNormal = Vec3{0};
        mover_.otherWalls = {};
    }

    void run() {
        ride();
        settle();
        const float rounding = 1e-5f * glm::length(mover_.velocity);
        const bool walking = stoodOn_ && rise(mover_.velocity) <= rounding;
        slide(mover_.velocity * tickSeconds, walking);
        if (rise(mover_.velocity) <= rounding) {
            findGround(walking ? mover_.stepHeight : 0);
        } else {
            leaveGround();
        }
        settle();
        world_.get<Transform>(entity_).position += place_;
        world_.get<Mover>(entity_) = mover_;
    }

private:
    std::array<Entity, 3> wallsMet() const { return {mover_.wall, mover_.otherWalls[0], mover_.otherWalls[1]}; }
    float rise(Vec3 v) const { return glm::dot(v, mover_.top); }
    Vec3 level(Vec3 v) const { return v - mover_.top * rise(v); }

    /// Goes where the point of the ground that it stood on has gone, as far as nothing else is in the way.
    void ride() {
        if (!world_.alive(stoodOn_)) return;
        const Transform before = world_.worldTransform(stoodOn_, 0);
        const Transform now = world_.worldTransform(stoodOn_);
        const Vec3 arm = around_.origin() - before.position;
        Vec3 motion = now.position - before.position;
        if (now.rotation != before.rotation) motion += now.rotation * (glm::conjugate(before.rotation) * arm) - arm;
        if (largest(glm::abs(motion)) < skin_ * 1e-3f) return;
        const std::optional<Obstacle> obstacle = around_.ahead(place_, motion, skin_ / 2, stoodOn_);
        place_ += motion * (obstacle ? obstacle->fraction : 1);
    }

    /// Out of all that is nearer than the skin. The ground pushes straight up, or a mover would creep down slopes.
    void settle() {
        for (int round = 0; round < 8; ++round) {
            const std::optional<Obstacle> obstacle = around_.deepest(place_, skin_);
            if (!obstacle || obstacle->depth < skin_ / 50) return;
            const float rising = rise(obstacle->normal);
            place_ += (obstacle->carries && round < 4 ? mover_.top / rising : obstacle->normal) * obstacle->depth;
        }
    }

    void slide(Vec3 wanted, bool walking) {
        Walls walls;
        Vec3 motion = wanted;
        for (int leg = 0; leg < mostLegs && motion != Vec3{0}; ++leg) {
            const float margin = skin_ * (0.9f - 0.1f * static_cast<float>(leg));
            const std::optional<Obstacle> obstacle = around_.ahead(place_, motion, margin);
            place_ += motion * (obstacle ? obstacle->fraction : 1);
            if (!obstacle) return;
            wanted *= 1 - obstacle->fraction;

            if (obstacle->carries) {
                standOn(*obstacle);
                motion = alongGround(walls.allow(level(wanted)), wanted, *obstacle);
                wanted = level(wanted) + mover_.top * std::max(rise(wanted), 0.f);
            } else if (walking && stepUp(level(wanted), margin - skin_ / 20)) {
                return;
            } else {
                runInto(*obstacle, walls, walking);
                motion = walls.allow(wanted);
            }
        }
    }

    /// A level motion, raised to follow the ground, or by as much as was wanted if that is more.
    Vec3 alongGround(Vec3 motion, Vec3 wanted, const Obstacle& ground) const {
        motion = level(motion);
        const float climb = -glm::dot(motion, ground.normal) / rise(ground.normal);
        return motion + mover_.top * (rise(wanted) > 0 ? std::max(climb, rise(wanted)) : climb);
    }

    void standOn(const Obstacle& ground) {
        if (!stoodOn_ && !mover_.ground) bump(ground);
        mover_.ground = ground.entity;
        mover_.groundNormal = around_.gentle(ground.normal) ? ground.normal : mover_.top;
        if (rise(mover_.velocity) < 0) mover_.velocity = level(mover_.velocity);
    }

    void leaveGround() {
        mover_.ground = {};
        mover_.groundNormal = Vec3{0};
    }

    void runInto(const Obstacle& wall, Walls& walls, bool walking) {
        const auto among = [&](const std::array<Entity, 3>& met) {
            return std::count(met.begin(), met.end(), wall.entity) > 0;
        };
        if (!among(wallsMet()) && !among(leanedOn_)) bump(wall);
        if (wall.entity != mover_.wall) mover_.otherWalls = {mover_.wall, mover_.otherWalls[0]};
        mover_.wall = wall.entity;
        mover_.wallNormal = wall.normal;
        // A slope that is too steep also counts as an upright wall, or pushing against it would climb it. So does an
        // overhang for a walker, who would otherwise be pressed into the ground.
        const Vec3 outwards = level(wall.normal);
        if ((walking || rise(wall.normal) > 0) && glm::dot(outwards, outwards) > 1e-6f)
            walls.add(glm::normalize(outwards));
        walls.add(wall.normal);
        mover_.velocity = walls.allow(mover_.velocity);
    }

    /// Up, across and down. It changes nothing unless that gets it further, and onto ground that is low enough.
    bool stepUp(Vec3 motion, float margin) {
        if (mover_.stepHeight <= 0 || motion == Vec3{0}) return false;
        Vec3 place = place_;
        const auto go = [&](Vec3 leg, float thinner) {
            const std::optional<Obstacle> obstacle = around_.ahead(place, leg, margin - thinner * skin_);
            place += leg * (obstacle ? obstacle->fraction : 1);
            return obstacle;
        };
        go(mover_.top * (mover_.stepHeight + skin_), 0);
        // At least past the skin, or a slow mover would come down short of the edge.
        const float length = glm::length(motion);
        const float wanted = std::max(length, 2 * skin_);
        const std::optional<Obstacle> wall = go(motion * (wanted / length), 0.05f);
        if (wall && wall->fraction * wanted < 1.5f * skin_) return false;
        const std::optional<Obstacle> ground = go(-mover_.top * rise(place - place_), 0.1f);
        if (!ground || !ground->carries || around_.heightOf(ground->point) > mover_.stepHeight) return false;
        place_ = place;
        standOn(*ground);
        return true;
    }

    void findGround(float drop) {
        const Vec3 down = -mover_.top * (drop + 3 * skin_);
        const std::optional<Obstacle> ground = down != Vec3{0} ? around_.ahead(place_, down, skin_ / 5) : std::nullopt;
        if (ground && ground->carries) {
            place_ += down * ground->fraction;
            standOn(*ground);
        } else if (!ground) {
            leaveGround(); // it has walked off what it met on the way
        }
    }

    void bump(const Obstacle& obstacle) {
        const float speed = -glm::dot(mover_.velocity, obstacle.normal);
        world_.emit(
            Bumped{entity_, obstacle.entity, obstacle.normal, around_.origin() + obstacle.point, std::max(speed, 0.f)});
    }

    World& world_;
    Entity entity_;
    Surroundings around_;
    Mover mover_;
    Entity stoodOn_;
    std::array<Entity, 3> leanedOn_;
    float skin_;
    Vec3 place_{0};
};

} // namespace

void moveAndSlide(World& world, Collisions& collisions) {
    collisions.follow(world);
    world.each([&](Entity entity, const Mover&) { moveAndSlide(world, collisions, entity); });
}

void moveAndSlide(World& world, Collisions& collisions, Entity entity) {
    ORRERY_ASSERT(world.has<Mover>(entity) && world.has<Collider>(entity) && world.has<Transform>(entity) &&
                      !world.parent(entity),
                  "moveAndSlide: the entity needs a Mover, a Collider, a Transform and no parent");
    Vec3& velocity = world.get<Mover>(entity).velocity;
    if (!isUsable({velocity, velocity})) {
        logWarning("the mover of entity ", entity.index, " is stopped: its velocity has a NaN or an infinity");
        velocity = Vec3{0};
    }
    Move{world, collisions, entity}.run();
    collisions.follow(world, entity);
}

} // namespace orrery
