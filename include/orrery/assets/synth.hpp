#pragma once

#include <orrery/assets/sound.hpp>

#include <cstdint>
#include <span>

namespace orrery {

enum class Wave : std::uint8_t { sine, square, saw, noise };

/// One note: a wave that glides between two pitches as it fades out, then a filter, then an echo.
struct Tone {
    Wave wave = Wave::sine;
    float fromHertz = 440; ///< for noise, how often it takes a new value
    float toHertz = 0;     ///< 0 holds the pitch
    float seconds = 0.25f;
    float startSeconds = 0; ///< when it begins, among other tones
    float volume = 0.5f;
    float lowPassHertz = 0; ///< 0 for no filter
    float echoSeconds = 0;  ///< 0 for no echo
    float echoGain = 0.4f;  ///< of each repeat to the one before; under 1
};

/// Mixes the tones into a mono sound, which has the same bits on every machine.
Sound synthesize(std::span<const Tone> tones);

} // namespace orrery
