#pragma once

#include <orrery/core/math.hpp>

#include <string>

namespace orrery {

/// A stick or a button that is drawn over the game while the player is using touch.
struct TouchControl {
    enum class Kind {
        button,
        stick,
        drag, ///< a stick that stands wherever a finger lands on no other control. If it lifts unmoved, it was a tap.
    };

    Kind kind = Kind::button;
    std::size_t input = 0; ///< the game's button; or its axis across, and the next is upwards
    std::string label{};
    Vec2 anchor{1, 1};       ///< a point of the safe area
    Vec2 offset{-120, -120}; ///< of its middle from there
    float radius = 64;
    bool drawn = true; ///< a game's HUD may draw it instead
};

} // namespace orrery
