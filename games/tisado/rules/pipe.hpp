#pragma once

#include <tisado/rules/segment.hpp>

namespace tisado {

/// The five segments from just behind the robot. It follows from the seed alone. Distances are doubles, and all else is
/// counted from something near, so it is as exact after hours as at the start.
class Pipe {
public:
    Pipe() = default;
    Pipe(std::uint64_t seed, int level);

    /// Rebuilds at the far end what has been left behind.
    void follow(double distance);

    /// From 0, the oldest.
    const Segment& segment(std::size_t index) const { return segments_[(first_ + index) % tuning::segments]; }

    /// The nearest that there is.
    const Segment& segmentAt(double distance) const { return segment(indexAt(distance)); }
    Segment& segmentAt(double distance) { return segments_[(first_ + indexAt(distance)) % tuning::segments]; }

    /// Of a segment's first node, from that of the oldest.
    orrery::Vec3 originOf(std::size_t index) const;

    /// The axis, in the same space.
    orrery::Transform axisAt(double distance) const;

    auto fields() const { return std::tie(segments_, first_, bend_, random_); }

private:
    std::size_t indexAt(double distance) const;
    void build(std::uint32_t number);

    std::array<Segment, tuning::segments> segments_{};
    std::uint32_t first_ = 0; ///< the oldest's number
    orrery::Vec2 bend_{0};
    orrery::Random random_;
};

/// From the axis to a place on the pipe's skin or above it, with its top outwards.
orrery::Transform aroundAxis(float angle, float height);

} // namespace tisado
