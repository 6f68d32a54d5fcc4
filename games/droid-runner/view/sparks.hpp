#pragma once

#include "shared.hpp"

#include <array>

namespace droid_runner {

/// Specks of light that fly out, fall and fade. Past its capacity, a new one takes the place of the oldest.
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
    struct Spark {
        orrery::Vec3 position{0};
        orrery::Vec3 velocity{0};
        orrery::Color color{};
        float size = 0;
        float gravity = 0;
        float life = 0; ///< from 1 down to 0
        float fadePerSecond = 0;
    };

    std::array<Spark, 256> sparks_{};
    std::size_t next_ = 0;
    orrery::Random random_;
};

} // namespace droid_runner
