#include <orrery/core/spline.hpp>

namespace orrery {

Transform alongTrack(std::span<const Transform> nodes, float node) {
    ORRERY_ASSERT(nodes.size() >= 2, "alongTrack: a track needs two nodes");
    const float within = node > 0 ? std::min(node, static_cast<float>(nodes.size() - 1)) : 0;
    const std::size_t span = std::min(static_cast<std::size_t>(within), nodes.size() - 2);
    const Transform& from = nodes[span];
    const Transform& to = nodes[span + 1];
    const float t = within - static_cast<float>(span);

    // Hermite's cubic, as what it adds to the chord.
    const Vec3 chord = to.position - from.position;
    const auto astray = [&](const Transform& end) { return end.rotation * forward * glm::length(chord) - chord; };
    Transform place = mix(from, to, t);
    place.position += (astray(from) * (1 - t) - astray(to) * t) * (t * (1 - t));
    return place;
}

Transform nextNode(const Transform& node, float length, Vec2 bend) {
    const float curvature = glm::length(bend);
    const Vec3 axis = curvature > 0 ? Vec3{bend.y, -bend.x, 0} / curvature : up;
    const float half = curvature * length / 2;
    Transform next = node;
    next.turnLocal(axis, half);
    next.position += next.rotation * forward * (half != 0 ? length * exact::sin(half) / half : length);
    next.turnLocal(axis, half);
    return next;
}

void layTrack(std::span<const Vec3> points, std::span<Transform> nodes, Vec3 top) {
    ORRERY_ASSERT(points.size() >= 2 && nodes.size() == points.size(),
                  "layTrack: it needs two points, and a node for each");
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 way = points[std::min(i + 1, points.size() - 1)] - points[i > 0 ? i - 1 : 0];
        nodes[i] = {points[i], exact::lookAlong(way, top)};
        top = nodes[i].rotation * up;
    }
}

} // namespace orrery
