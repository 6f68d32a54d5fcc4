#include <orrery/assets/synth.hpp>

#include <orrery/core/assert.hpp>
#include <orrery/core/exact.hpp>
#include <orrery/core/random.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr float sampleRate = 44100;
constexpr float attackSeconds = 0.004f; // enough to start with no click

std::size_t samplesIn(float seconds) {
    return static_cast<std::size_t>(std::round(seconds * sampleRate));
}

/// What to add to a wave to round off an upward step of 2 at phase 0, which would otherwise alias. Välimäki and
/// Huovilainen, "Antialiasing Oscillators in Subtractive Synthesis", 2007.
float roundedStep(float phase, float phasePerSample) {
    if (phase < phasePerSample) return -(1 - phase / phasePerSample) * (1 - phase / phasePerSample);
    const float before = 1 + (phase - 1) / phasePerSample;
    return before > 0 ? before * before : 0;
}

class Oscillator {
public:
    float next(Wave wave, float hertz) {
        const float step = std::min(hertz / sampleRate, 0.5f);
        phase_ += step;
        if (phase_ >= 1) {
            phase_ -= 1;
            noiseFrom_ = std::exchange(noiseTo_, random_.between(-1.f, 1.f));
        }
        switch (wave) {
        case Wave::square:
            return (phase_ < 0.5f ? 1.f : -1.f) + roundedStep(phase_, step) -
                   roundedStep(std::fmod(phase_ + 0.5f, 1.f), step);
        case Wave::saw: return 2 * phase_ - 1 - roundedStep(phase_, step);
        case Wave::noise: return glm::mix(noiseFrom_, noiseTo_, phase_);
        default: return exact::sin(2 * pi * phase_);
        }
    }

private:
    float phase_ = 0;
    Random random_;
    float noiseFrom_ = 0;
    float noiseTo_ = 0;
};

/// Two one-pole filters in a row: 12 dB an octave.
void lowPass(std::vector<float>& samples, float hertz) {
    const float follow = 1 - exact::exp(-2 * pi * hertz / sampleRate);
    for (int pole = 0; pole < 2; ++pole) {
        float level = 0;
        for (float& sample : samples) sample = level += (sample - level) * follow;
    }
}

void echo(std::vector<float>& samples, std::size_t delay, float gain) {
    constexpr std::size_t repeatsAfterTheEnd = 3; // the tone has faded by then, so these are faint already
    samples.resize(samples.size() + delay * repeatsAfterTheEnd);
    for (std::size_t i = delay; i < samples.size(); ++i) samples[i] += samples[i - delay] * gain;
}

std::vector<float> render(const Tone& tone) {
    ORRERY_ASSERT(tone.fromHertz > 0 && tone.toHertz >= 0, "A tone's pitch is above 0");
    ORRERY_ASSERT(tone.seconds > 0 && tone.startSeconds >= 0 && tone.seconds + tone.startSeconds <= 600,
                  "A tone lies within ten minutes");
    ORRERY_ASSERT(tone.echoSeconds <= 10 && std::abs(tone.echoGain) < 1,
                  "A tone's echo comes within 10 s, and dies away");

    std::vector<float> samples(samplesIn(tone.seconds));
    Oscillator oscillator;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const float time = static_cast<float>(i) / sampleRate;
        const float left = 1 - time / tone.seconds;
        const float hertz = tone.toHertz > 0 ? glm::mix(tone.toHertz, tone.fromHertz, left) : tone.fromHertz;
        samples[i] =
            oscillator.next(tone.wave, hertz) * tone.volume * std::min(time / attackSeconds, 1.f) * left * left;
    }
    if (tone.lowPassHertz > 0) lowPass(samples, tone.lowPassHertz);
    if (tone.echoSeconds > 0) echo(samples, samplesIn(tone.echoSeconds), tone.echoGain);
    return samples;
}

} // namespace

Sound synthesize(std::span<const Tone> tones) {
    std::vector<float> mix;
    for (const Tone& tone : tones) {
        const std::vector<float> samples = render(tone);
        const std::size_t start = samplesIn(tone.startSeconds);
        mix.resize(std::max(mix.size(), start + samples.size()));
        for (std::size_t i = 0; i < samples.size(); ++i) mix[start + i] += samples[i];
    }
    Sound sound{static_cast<int>(sampleRate)};
    sound.samples.reserve(mix.size());
    for (const float sample : mix)
        sound.samples.push_back(static_cast<std::int16_t>(std::round(std::clamp(sample, -1.f, 1.f) * 32767)));
    return sound;
}

} // namespace orrery
