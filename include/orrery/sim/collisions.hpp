#pragma once

#include <orrery/sim/collider.hpp>

#include <optional>
#include <vector>

namespace orrery {

/// Two colliders that overlap.
struct Touch {
    Entity first{};
    Entity second{};
    Contact contact{};    ///< its normal leads towards `first`
    bool trigger = false; ///< whether either is one

    /// Where a swept collider ran into the other, how far through the tick that was. The contact then has no depth.
    float fraction = 1;

    /// The same touch with `entity` first; none where it is neither of them.
    std::optional<Touch> from(Entity entity) const;

    /// The same touch with one that has a `T` first; none where neither has, or either is gone.
    template <class T> std::optional<Touch> from(const World& world) const {
        if (!world.alive(first) || !world.alive(second)) return std::nullopt;
        if (world.has<T>(first)) return *this;
        return world.has<T>(second) ? from(second) : std::nullopt;
    }
};

// The events of `Collisions::update`.
struct TouchBegan : Touch {};
struct TouchStayed : Touch {};
struct TouchEnded : Touch {}; ///< with the last contact; either entity may be gone

/// Which colliders a query sees.
struct Among {
    std::uint32_t mask = allLayers;
    bool triggers = false;
    Entity except{};
};

/// What a ray or a moving shape meets first.
struct ColliderHit {
    Entity entity{};
    float distance = 0;
    Vec3 normal{0};             ///< out of the collider
    Vec3 point{0};              ///< on the collider
    std::uint32_t triangle = 0; ///< where it is a mesh
};

/// Keeps track of a world's colliders. Rules hold one as a member, name it in `fields`, and update it once a tick,
/// after things have moved:
///
///     collisions.update(world);
///     world.events().each([&](const TouchBegan& touch) { ... });
///
/// A collider that has not changed costs one comparison. One with a NaN or an infinity is left out, with a warning.
class Collisions {
public:
    Collisions() = default;

    /// The method changes the speed, and nothing else.
    explicit Collisions(const BroadPhase::Method& method) : broad_(method) {}

    /// Follows the colliders, and emits a `TouchBegan`, `TouchStayed` or `TouchEnded` for each pair. They come in
    /// ascending order of `first.index` and then of `second.index`, which is the higher.
    void update(World& world);

    /// Only brings the queries up to date, with all of the colliders or with one entity's.
    void follow(const World& world);
    void follow(const World& world, Entity entity);

    /// Those of the last update, in the order of their events.
    std::span<const Touch> touches() const { return touches_; }

    // ---- Queries see each collider as it was when it was last followed, and skip entities that have been destroyed.
    // They go in ascending order of index, which also breaks ties. The function that they call may change the world and
    // make other queries, but not update or follow.

    std::optional<ColliderHit> raycast(const World& world, const Ray& ray, const Among& among = {}) const;

    /// By the rules of `sweep`.
    std::optional<ColliderHit> cast(const World& world, const Shape& shape, Vec3 motion, const Among& among = {}) const;

    void eachOverlap(const World& world, const Shape& area, const Among& among, FunctionRef<void(Entity)> found) const;
    void eachInFrustum(const World& world, const Frustum& frustum, const Among& among,
                       FunctionRef<void(Entity)> found) const;

    /// Those whose bounds overlap `area`, with their shapes in the world: the start of a query of your own.
    void eachNear(const World& world, const Box& area, const Among& among,
                  FunctionRef<void(Entity, const Shape&)> found) const;

    /// The broad phase is left out, since all of its methods give the same answers.
    auto fields() const { return std::tie(bodies_, touches_); }

private:
    /// A collider as it was last followed.
    struct Body {
        Entity entity{};
        Collider collider{};
        Transform transform{};
        Vec3 motion{0}; ///< during the tick, where it is swept
        Shape shape{};  ///< in the world
        bool seen = false;
        bool changed = false; ///< since the last update
        bool refused = false;
    };

    void follow(const World& world, Entity entity, const Transform& transform, const Collider& collider);
    void forget(std::uint32_t index);
    static std::optional<Touch> touchOf(const Body& first, const Body& second, const Touch* before);
    bool sees(const World& world, const Among& among, std::uint32_t index) const;

    BroadPhase broad_;
    std::vector<Body> bodies_; ///< by entity index
    std::vector<Touch> touches_;
    std::vector<Touch> earlier_; ///< scratch memory
};

} // namespace orrery
