#pragma once

#include <array>
#include <cstdint>

namespace orrery::detail {

/// How long frames took, to within 1%, in fixed memory however many there are.
class FrameTimes {
public:
    void add(double seconds);

    std::uint64_t frames() const { return frames_; }

    /// The time that `fraction` of the frames stayed within: 0.5 gives the median.
    double milliseconds(double fraction) const;

private:
    std::array<std::uint32_t, 2048> counts_{}; ///< from a microsecond up, each 1% longer than the last
    std::uint64_t frames_ = 0;
};

} // namespace orrery::detail
