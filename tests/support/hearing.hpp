#pragma once

#include <orrery/assets/sound.hpp>

namespace orrery::test {

/// One channel of a stretch of sound at 44,100 Hz, with full scale at 1.
struct Heard {
    explicit Heard(const Sound& sound, int channel = 0, double fromSeconds = 0, double seconds = 1e6);

    double peak() const;
    double rms() const;

    /// The amplitude of one frequency.
    double at(double hertz) const;

    /// The strongest frequency below 4 kHz, to 5 Hz.
    double hertz() const;

    /// The largest change of slope from one sample to the next, which a click or a gap makes large.
    double roughness() const;

    std::vector<double> samples;
};

} // namespace orrery::test
