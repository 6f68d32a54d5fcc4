#pragma once

#include <support/checks.hpp>

#include <droid-runner/rules/solver.hpp>

#include <algorithm>

namespace droid_runner::test {

using namespace orrery;
using namespace orrery::test;

/// A Tiled map of 64 columns, whose tiles are one pixel. Each character of `stacks` is a column: a digit is that many
/// crates, and `^` is one crate, one above the floor.
inline std::string mapOf(std::string stacks, std::string_view objects = "") {
    stacks.resize(64, '.');
    std::string cells;
    for (int row = 3; row >= 0; --row) {
        for (const char stack : stacks) {
            const bool filled = stack == '^' ? row == 1 : row < stack - '0';
            cells += filled ? "1," : "0,";
        }
    }
    cells.pop_back();
    return concat(
        R"({"width": 64, "height": 4, "tilewidth": 1, "tileheight": 1, "layers": [{"type": "tilelayer", "data": [)",
        cells, R"(]}, {"type": "objectgroup", "objects": [)", objects, "]}]}");
}

inline std::string thing(std::string_view kind, float x, float y) {
    return concat(R"({"id": 1, "type": ")", kind, R"(", "x": )", x, R"(, "y": )", 4 - y, "}");
}

inline std::string guard(Vec2 from, Vec2 to) {
    return replaced(
        thing("guard", from.x, from.y), "}",
        concat(R"(, "polyline": [{"x": 0, "y": 0}, {"x": )", to.x - from.x, R"(, "y": )", from.y - to.y, "}]}"));
}

/// A run on such a map.
struct Course {
    Simulation<Runner> sim;

    explicit Course(std::string stacks = "", std::string_view objects = "")
        : sim(must(Simulation<Runner>::create({.level = 0, .customLevel = mapOf(std::move(stacks), objects)}))) {}

    Vec3 feet() const { return sim.world().get<Transform>(sim.rules().droid).position; }
    const Droid& body() const { return sim.world().get<Droid>(sim.rules().droid); }
    template <class Event> bool heard() const { return sim.world().events().count<Event>() > 0; }

    Course& press() {
        sim.step(Input{}.hold(Button::jump));
        return *this;
    }

    Course& wait(int ticks) {
        for (int i = 0; i < ticks; ++i) sim.step();
        return *this;
    }

    Course& runTo(float x) {
        while (sim.playing() && feet().x < x) sim.step();
        return *this;
    }
};

} // namespace droid_runner::test
