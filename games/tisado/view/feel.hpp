#pragma once

#include "stage.hpp"

namespace tisado {

/// What events have left behind for the eye, and their sounds. Each run starts it afresh.
struct Feel {
    static constexpr float longAgo = 100;
    static constexpr float coinFlightSeconds = 0.45f;

    void hear(const Ride& ride, const orrery::Events& events, orrery::Audio& audio);
    void update(const Ride& ride, float elapsed, orrery::Audio& audio);

    float seconds = 0;
    float sceneSeconds = 0; ///< which slow motion slows

    // When each last happened, by `seconds`.
    float hitAt = -longAgo;
    float landedAt = -longAgo;
    float nearMissAt = -longAgo;
    float barAt = -longAgo;
    float levelAt = 0;
    std::array<float, 8> coinsAt{-longAgo, -longAgo, -longAgo, -longAgo, -longAgo, -longAgo, -longAgo, -longAgo};

    /// 1 at that moment, and then falling evenly to 0.
    float after(float moment, float lasting) const { return std::max(1 - (seconds - moment) / lasting, 0.f); }

    // Each follows the rules, smoothly.
    float speed = tuning::firstSpeed;
    float turn = 0;
    float immortal = 0;
    float boost = 0;
    float panic = 0;
    float coinBar = 0;
    float aside = 0; ///< how far the robot has moved over for a menu

    float secondsWrecked = 0;
    float treadPhase = 0;
    float nearMissSide = 0;
    bool shieldBroke = false;
    int coinsInARow = 0;
    orrery::Bursts bursts{};
    orrery::VoiceId treads = orrery::VoiceId::none;
};

/// On and off, four or five times a second, in the last second of a power.
inline bool warnsOfEnd(int ticksLeft) {
    return ticksLeft < 70 && ticksLeft / 7 % 2 == 1;
}

} // namespace tisado
