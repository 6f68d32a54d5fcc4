#pragma once

#include "stage.hpp"

#include <orrery/assets/assets.hpp>

namespace mishungerstanding {

/// What is left of the last few things that were shot, crashed, or fell into a sun.
class Wreckage {
public:
    static void load(orrery::Assets& assets);
    void hear(const Flight& flight, const orrery::World& world, const orrery::Events& events, float seconds);
    void draw(const Stage& stage, float seconds, orrery::Frame& frame) const;

    struct Blast {
        orrery::Sphere sphere{};
        orrery::Vec3 velocity{0};
        float at = -100;
        std::uint32_t seed = 0;
    };

private:
    std::array<Blast, 4> blasts_{};
    std::array<Blast, 8> gulps_{};
    std::uint32_t blastCount_ = 0;
    std::uint32_t gulpCount_ = 0;
};

} // namespace mishungerstanding
