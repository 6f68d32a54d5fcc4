#include "hearing.hpp"

#include <algorithm>
#include <complex>
#include <numbers>

namespace orrery::test {

Heard::Heard(const Sound& sound, int channel, double fromSeconds, double seconds) {
    const std::size_t end = std::min(sound.frames(), static_cast<std::size_t>((fromSeconds + seconds) * 44100));
    for (auto frame = static_cast<std::size_t>(fromSeconds * 44100); frame < end; ++frame)
        samples.push_back(
            sound.samples[frame * static_cast<std::size_t>(sound.channels) + static_cast<std::size_t>(channel)] /
            32768.);
}

double Heard::peak() const {
    double peak = 0;
    for (const double sample : samples) peak = std::max(peak, std::abs(sample));
    return peak;
}

double Heard::rms() const {
    double sum = 0;
    for (const double sample : samples) sum += sample * sample;
    return std::sqrt(sum / static_cast<double>(samples.size()));
}

double Heard::at(double hertz) const {
    const auto count = static_cast<double>(samples.size());
    const std::complex turn = std::polar(1., 2 * std::numbers::pi * hertz / 44100);
    const std::complex windowTurn = std::polar(1., 2 * std::numbers::pi / count);
    std::complex<double> sum;
    std::complex<double> phase = 1;
    std::complex<double> window = 1;
    for (const double sample : samples) {
        sum += sample * (1 - window.real()) * phase; // Hann's
        phase *= turn;
        window *= windowTurn;
    }
    return 2 * std::abs(sum) / count;
}

double Heard::hertz() const {
    std::pair<double, int> best;
    for (int hertz = 50; hertz < 4000; hertz += 5) best = std::max(best, {at(hertz), hertz});
    return best.second;
}

double Heard::roughness() const {
    double worst = 0;
    for (std::size_t i = 2; i < samples.size(); ++i)
        worst = std::max(worst, std::abs(samples[i] - 2 * samples[i - 1] + samples[i - 2]));
    return worst;
}

} // namespace orrery::test
