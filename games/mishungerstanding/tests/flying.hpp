#pragma once

#include <support/checks.hpp>

#include <mishungerstanding/rules/field.hpp>

namespace mishungerstanding {

/// A run of a custom level, whose ship and asteroids a test can put where it likes.
struct Flying {
    /// Where gravity is too weak to matter.
    static constexpr orrery::Vec3 farOut{0, 3000, 0};

    explicit Flying(std::string level = "Test = seconds 3600, suns 0", std::vector<orrery::Option> options = {})
        : simulation(orrery::test::must(
                         rules().start({.level = 0, .customLevel = std::move(level), .options = std::move(options)}))
                         ->as<Flight>()) {}

    /// No asteroid is left or comes, and the ship is at rest far out, facing forward.
    static Flying alone(std::string level = "Test = seconds 3600, suns 0", std::vector<orrery::Option> options = {}) {
        options.push_back({"TestAsteroids", 1});
        Flying flying{std::move(level), std::move(options)};
        flying.world().each([&](orrery::Entity rock, const Asteroid&) { flying.world().destroy(rock); });
        flying.ship() = {farOut};
        flying.flight().speed = 0;
        flying.flight().aim = {};
        return flying;
    }

    Flight& flight() { return simulation.editRules(); }
    orrery::World& world() { return simulation.editWorld(); }
    orrery::Transform& ship() { return world().get<orrery::Transform>(flight().ship); }

    /// At rest, and so far from the ship.
    orrery::Entity addRock(orrery::Vec3 offset, float radius = 5, std::uint32_t shape = 0) {
        const orrery::Entity rock = addAsteroid(world(), ship().position + offset, orrery::Vec3{0}, {shape, radius});
        flight().aim = flight().aimFrom(world(), ship());
        return rock;
    }

    void play(int ticks, const orrery::Input& input = {}) {
        for (int tick = 0; tick < ticks; ++tick) simulation.step(input);
    }

    void fire() { play(1, orrery::Input{}.hold(Button::fire)); }

    /// It takes a second.
    void kill(float radius = 8) {
        addRock(orrery::forward * 40.f, radius);
        fire();
        play(59);
    }

    orrery::Simulation<Flight> simulation;
};

} // namespace mishungerstanding
