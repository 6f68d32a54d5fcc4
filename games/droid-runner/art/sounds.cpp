#include "art.hpp"

#include <orrery/assets/synth.hpp>

namespace droid_runner::art {

using namespace orrery;

namespace {

Sound mixOf(std::initializer_list<Tone> tones) {
    return synthesize({tones.begin(), tones.size()});
}

/// Notes one after another, of which the last rings on.
Sound arpeggio(std::initializer_list<float> pitches, float stepSeconds, float lastSeconds) {
    std::vector<Tone> tones;
    for (const float hertz : pitches) {
        const float start = stepSeconds * static_cast<float>(tones.size());
        tones.push_back({.wave = Wave::square,
                         .fromHertz = hertz,
                         .seconds = stepSeconds * 2,
                         .startSeconds = start,
                         .volume = 0.2f,
                         .lowPassHertz = 3500});
    }
    tones.back().seconds = lastSeconds;
    return synthesize(tones);
}

} // namespace

Named<Sound> sounds() {
    return {
        {"jump", mixOf({{.wave = Wave::square,
                         .fromHertz = 440,
                         .toHertz = 1320,
                         .seconds = 0.6f,
                         .volume = 0.2f,
                         .lowPassHertz = 2500,
                         .echoSeconds = 0.025f}})},
        {"land", mixOf({{.fromHertz = 150, .toHertz = 50, .seconds = 0.1f, .volume = 0.35f},
                        {.wave = Wave::noise, .fromHertz = 3000, .seconds = 0.05f, .volume = 0.12f}})},
        {"crash", mixOf({{.wave = Wave::noise, .fromHertz = 6000, .toHertz = 300, .seconds = 0.7f, .volume = 0.4f},
                         {.fromHertz = 120, .toHertz = 30, .seconds = 0.4f, .volume = 0.35f},
                         {.wave = Wave::saw,
                          .fromHertz = 520,
                          .toHertz = 60,
                          .seconds = 0.7f,
                          .startSeconds = 0.08f,
                          .volume = 0.16f,
                          .lowPassHertz = 1800}})},
        {"bolt", mixOf({{.fromHertz = 1319, .seconds = 0.07f, .volume = 0.16f},
                        {.fromHertz = 1976, .seconds = 0.2f, .startSeconds = 0.045f, .volume = 0.16f}})},
        {"shield", arpeggio({392, 523, 659, 784, 1047}, 0.05f, 0.4f)},
        {"shield-warning", arpeggio({880, 698, 880, 698, 880, 698}, 0.2f, 0.2f)},
        {"shield-end", mixOf({{.wave = Wave::saw,
                               .fromHertz = 700,
                               .toHertz = 160,
                               .seconds = 0.3f,
                               .volume = 0.22f,
                               .lowPassHertz = 2000}})},
        {"escape", arpeggio({523, 659, 784, 1047, 784, 1047}, 0.11f, 0.7f)},
    };
}

} // namespace droid_runner::art
