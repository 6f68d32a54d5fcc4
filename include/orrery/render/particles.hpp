/// Squares that face the camera. They are unlit, and are drawn after models, in the order of the calls.
#pragma once

#include <orrery/assets/material.hpp>
#include <orrery/core/bounds.hpp>

namespace orrery {

/// Each pair goes from birth to death.
struct ParticleLook {
    std::array<float, 2> size{0.3f, 0.1f};
    std::array<Color, 2> color{white, white.faded(0)};
    Id texture{}; ///< none is a soft disc
    Blend blend = Blend::additive;
    float streakSeconds = 0; ///< draws each as long as the way that it goes in this time
};

/// Particles with no state: the vertex shader works each out from its number and the time. So any moment can be drawn,
/// in any order, and a hundred thousand cost the CPU what one does.
struct Particles {
    enum class Kind : std::uint8_t {
        burst,  ///< all are born at 0 seconds
        stream, ///< each is born again as it dies
        field,  ///< they never die, and wrap round within `area`: stars, dust, rain. Move the area with the camera.
    };

    Kind kind = Kind::burst;
    int count = 100;
    float seconds = 0;
    float lifeSeconds = 1;
    Box area{Vec3{0}, Vec3{0}}; ///< where they are born
    Vec3 velocity{0};
    float scatter = 0;    ///< a speed that is added in a random direction
    float variety = 0.5f; ///< each has from 1 - variety to 1 times the speed, size and life
    Vec3 gravity{0};
    std::uint32_t seed = 0;
    ParticleLook look{};
};

/// Particles that remember where they have been, for trails. They live on the GPU, which moves them by transform
/// feedback as `Frame::time` passes. Draw an emitter in every frame: one that is left out for a frame loses them.
struct Emitter {
    Id name{}; ///< tells it from the others
    Vec3 position{0};
    Vec3 ownVelocity{0}; ///< its particles take it with them
    Vec3 velocity{0};    ///< of its particles, as they leave it
    float scatter = 0;
    float perSecond = 100; ///< 0 lets those that are alive die out
    float lifeSeconds = 1;
    Vec3 gravity{0};
    float drag = 0;      ///< speed falls by a factor of e in 1 / drag seconds
    int capacity = 2048; ///< past it, the oldest are taken for new ones
    ParticleLook look{};
};

} // namespace orrery
