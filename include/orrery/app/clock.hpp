#pragma once

namespace orrery {

/// Turns the uneven time between frames into whole ticks, and the fraction that is left over for interpolation.
///
/// A display shows frames evenly, but the timer that measures them is noisy, and motion that follows the timer
/// judders. So the clock steps by the average frame, and pays back the difference from real time slowly. A frame that
/// really is late is taken as it is.
class Clock {
public:
    /// A longer gap than this is a stall. The game does not catch up on it, but goes on from where it was.
    static constexpr double stallSeconds = 0.25;
    static constexpr double maxTimeScale = 64;

    /// Takes the real time since the last call, and returns how many ticks are due.
    int advance(double seconds);

    /// How far the picture should be from the last tick but one to the last, from 0 to 1.
    float blend() const { return static_cast<float>(partialTick_); }

    /// How much real time the last frame stands for, smoothed and not scaled.
    float frameSeconds() const { return static_cast<float>(frameSeconds_); }

    /// 0.5 is slow motion. It changes when ticks run and never what they do, so replays are unaffected.
    void setTimeScale(double scale);
    double timeScale() const { return timeScale_; }

private:
    double smooth(double seconds);

    double timeScale_ = 1;
    double partialTick_ = 0;
    double frameSeconds_ = 0;
    double averageSeconds_ = 0;
    int averagedFrames_ = 0;
    double owedSeconds_ = 0; ///< real time that has not been handed out yet
};

} // namespace orrery
