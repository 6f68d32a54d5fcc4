#pragma once

#include "shared.hpp"

#include <array>

namespace droid_runner {

/// Bursts of light that fly out, fall and fade. Past its capacity, a new one takes the place of the oldest.
class Sparks {
public:
    struct Burst {
        orrery::Vec3 position{0};
        orrery::Color color{};
        int count = 10;
        float speed = 2;
        orrery::Vec3 drift{0}; ///< added to each one's velocity
        float size = 0.25f;
        float seconds = 0.5f;
        float gravity = 0;
    };

    void burst(const Burst& burst);
    void update(float seconds);
    void draw(orrery::Frame& frame) const;

private:
    std::array<orrery::Particles, 24> bursts_{};
    std::uint32_t made_ = 0;
};

} // namespace droid_runner
