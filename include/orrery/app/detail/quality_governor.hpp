#pragma once

#include <orrery/render/render_options.hpp>

namespace orrery::detail {

/// Gives up picture for frame rate, and takes it back when it can. Resolution goes first, since a change of quality
/// compiles shaders; for the same reason, quality that has gone does not come back.
///
/// Frames wait for the display, so spare time cannot be seen. It is found by trying, less often after each failure.
class QualityGovernor {
public:
    void setBest(Quality best) { best_ = best; }

    /// The time from the last frame's start to this one's.
    void add(double frameSeconds);

    Quality quality() const;

    /// From 0.5 to 1, for `RenderOptions::scale`.
    float scale() const;

private:
    void judge(double frameSeconds);
    void stepDown(double frameSeconds);

    Quality best_ = Quality::high;
    int qualitySteps_ = 0; ///< down from the best
    int scaleSteps_ = 0;

    // A second's worth.
    double seconds_ = 0;
    double longest_ = 0;
    int frames_ = 0;

    double allowedSeconds_ = 1. / 52;
    double secondsNearFullScale_ = 0;
    int calm_ = 0; ///< judgements in a row that found nothing wrong
    int patience_ = 4;
    bool trying_ = false;
};

} // namespace orrery::detail
