#include <orrery/app/clock.hpp>

#include <orrery/core/assert.hpp>
#include <orrery/sim/setup.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

constexpr double noiseSeconds = 0.005; // a frame that is further than this from where it should be is really late
constexpr int framesInAverage = 64;
constexpr double repaidEachFrame = 0.05;

} // namespace

double Clock::smooth(double seconds) {
    if (seconds > stallSeconds) return std::max(averageSeconds_, double{tickSeconds});

    owedSeconds_ += std::max(seconds, 0.0);
    double step = owedSeconds_;
    if (averagedFrames_ > 0 && std::abs(owedSeconds_ - averageSeconds_) <= noiseSeconds) {
        averagedFrames_ = std::min(averagedFrames_ + 1, framesInAverage);
        averageSeconds_ += (seconds - averageSeconds_) / averagedFrames_;
        step = averageSeconds_ + (owedSeconds_ - averageSeconds_) * repaidEachFrame;
    } else {
        averagedFrames_ = 1;
        averageSeconds_ = seconds;
    }
    step = std::max(step, 0.0);
    owedSeconds_ -= step;
    return step;
}

int Clock::advance(double seconds) {
    frameSeconds_ = smooth(seconds);
    partialTick_ += frameSeconds_ * timeScale_ * ticksPerSecond;
    const double due = std::floor(partialTick_);
    partialTick_ -= due;
    return static_cast<int>(due);
}

void Clock::setTimeScale(double scale) {
    ORRERY_ASSERT(scale >= 0 && scale <= maxTimeScale, "Clock::setTimeScale: the scale goes from 0 to 64");
    timeScale_ = scale;
}

} // namespace orrery
