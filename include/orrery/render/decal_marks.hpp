/// Keepers for decals that last for a while. They belong to a view, and allocate only when they are made.
#pragma once

#include <orrery/render/frame.hpp>

#include <vector>

namespace orrery {

struct DecalLife {
    float seconds = 30;
    float fadeSeconds = 5; ///< the last of those, in which it fades out
    float glowSeconds = 0; ///< above 0, its `emissive` dies away in this time, as embers do

    /// How much of a mark of this age shows, from 0 to 1.
    float opacityAt(float ageSeconds) const;
};

/// Keeps the marks that events leave, such as scorches and bullet holes. Past its capacity, a new one takes the place
/// of the oldest.
class DecalMarks {
public:
    explicit DecalMarks(std::size_t capacity = 256);

    void add(const ProjectedDecal& decal, const DecalLife& life = {});
    void update(float seconds);
    void draw(Frame& frame) const;
    void clear() { marks_.clear(); }

private:
    struct Mark {
        ProjectedDecal decal;
        DecalLife life;
        float ageSeconds = 0;
    };

    std::size_t capacity_;
    std::vector<Mark> marks_; ///< the oldest first
};

struct SkidTrailLook {
    /// Of each link. Its image runs along the trail from top to bottom. The trail sets `transform` and `joints`.
    ProjectedDecal decal{.tint = black.faded(0.7f)};

    float width = 0.25f;
    float depth = 0.3f;      ///< of the box, half of which is above the ground
    float linkLength = 0.5f; ///< shorter links follow a tighter curve. Keep them longer than the trail is wide.
    float imageLength = 1;   ///< after which the image repeats
    float maxStep = 10;      ///< a wheel that goes further between two calls has jumped, and leaves no mark on the way
    DecalLife life{};
    std::size_t capacity = 256; ///< in links, past which the oldest go
};

/// The mark of one wheel, ski or blade: a strip of decals with mitred joints, which has no gaps and no dark overlaps.
class SkidTrail {
public:
    SkidTrail() : SkidTrail(SkidTrailLook{}) {}
    explicit SkidTrail(const SkidTrailLook& look);

    /// Carries the trail on to where the wheel touches the ground. Call it in every frame or tick. `strength`
    /// multiplies the opacity there, and 0 ends the trail.
    void extend(Vec3 position, Vec3 normal = up, float strength = 1);

    /// Ends the trail, as when the wheel leaves the ground. The next `extend` starts another.
    void lift() { touching_ = false; }

    void update(float seconds);
    void draw(Frame& frame) const;
    void clear();

private:
    struct Point {
        Vec3 position{0};
        Vec3 normal = up;
        float strength = 0;
        bool linked = false; ///< to the one before
        float images = 0;    ///< how far through the image the trail is here, from 0 to 1
        float ageSeconds = 0;
    };

    Vec3 wayTo(std::size_t point) const;
    ProjectedDecal::Joint jointAt(std::size_t point, Vec3 own, Vec3 neighbor) const;

    SkidTrailLook look_;
    std::vector<Point> points_; ///< the oldest first. The last moves with the wheel until its link is long enough.
    bool touching_ = false;
};

} // namespace orrery
