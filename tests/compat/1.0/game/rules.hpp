// A courier walks about a yard, and picks up parcels while darts fly at it. It is not meant to be fun: it is meant to
// lean on all that the engine computes for a game's rules.
#pragma once

#include <orrery/rules.hpp>

namespace courier {

using namespace orrery;

enum class Button { jump, call };
enum class Stick { across, along };
enum Layer : std::uint32_t { scenery = 1, walkers = 2, things = 4 };

struct Parcel {
    int worth = 0;
};
struct Dart {
    Vec3 velocity{0};
    std::optional<std::uint32_t> diesAt{};
};
struct Stunned {};
struct Glint {
    float phase = 0;
    static constexpr bool forShow = true;
};

struct PickedUp {
    Vec3 at;
};

struct Yard {
    std::vector<Vec3> crates;
    int parcels = 0;
    Hull rock;
    TriangleMesh ramp;
};

struct Courier : Rules {
    Collisions collisions;
    Entity walker;
    Entity drone;
    std::vector<std::int32_t> order;
    std::variant<int, Vec2> lastCall;
    std::array<Transform, 4> track{};
    std::int64_t bumps = 0;
    double sensed = 0;
    auto fields() const { return std::tie(collisions, walker, drone, order, lastCall, track, bumps, sensed); }

    static Result<Yard> load(const Setup& setup);
    void start(World& world) override;
    void tick(World& world, const Input& input) override;

private:
    void walk(World& world, const Input& input);
    void throwDarts(World& world);
    void sense(const World& world);
};

RulesInfo info();

} // namespace courier
