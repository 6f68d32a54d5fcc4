#include "sparks.hpp"

namespace droid_runner {

using namespace orrery;

void Sparks::burst(const Burst& burst) {
    const Color hot = mix(burst.color, white.faded(burst.color.a), 0.15f) * 2.5f;
    bursts_[made_ % bursts_.size()] = {.count = burst.count,
                                       .lifeSeconds = burst.seconds,
                                       .area = {burst.position, burst.position},
                                       .velocity = burst.drift,
                                       .scatter = burst.speed,
                                       .gravity = -up * burst.gravity,
                                       .seed = made_,
                                       .look = {.size = {burst.size * 0.45f, burst.size * 0.15f},
                                                .color = {hot, burst.color.faded(0)},
                                                .streakSeconds = 0.03f}};
    ++made_;
}

void Sparks::update(float seconds) {
    for (Particles& burst : bursts_) burst.seconds += seconds;
}

void Sparks::draw(Frame& frame) const {
    for (const Particles& burst : std::span{bursts_}.first(std::min<std::size_t>(made_, bursts_.size()))) {
        if (burst.seconds < burst.lifeSeconds) frame.draw(burst);
    }
}

} // namespace droid_runner
