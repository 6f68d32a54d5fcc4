#pragma once

#include <mishungerstanding/rules/flight.hpp>

#include <orrery/render/frame.hpp>

namespace mishungerstanding {

/// What each part of a picture needs to know.
struct Stage {
    const Flight& flight;
    const orrery::World& world;
    orrery::Transform ship; ///< between the last two ticks
    orrery::Camera camera;
    float flashes = 1; ///< less, where the player asks for soft ones
};

/// A soft light that faces the camera.
inline void drawGlow(orrery::Frame& frame, orrery::Vec3 position, float size, orrery::Color color) {
    if (color.a > 0)
        frame.draw(orrery::Particles{.count = 1,
                                     .area = {position, position},
                                     .variety = 0,
                                     .look = {.size = {size}, .color = {color}, .texture = "glow"}});
}

} // namespace mishungerstanding
