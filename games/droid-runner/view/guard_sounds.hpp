#pragma once

#include "shared.hpp"

namespace droid_runner {

/// Has the guards near the droid buzz from where they are, so that one is heard coming and going by.
class GuardSounds {
public:
    void update(const Runner& rules, const orrery::World& world, orrery::Audio& audio);

private:
    struct Buzz {
        orrery::Entity guard;
        orrery::VoiceId voice = orrery::VoiceId::none;
    };

    std::array<Buzz, 6> buzzes_{};
};

} // namespace droid_runner
