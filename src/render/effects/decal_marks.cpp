#include <orrery/render/decal_marks.hpp>

#include <algorithm>

namespace orrery {

Transform ProjectedDecal::at(Vec3 position, Vec3 normal, float size, float turnRadians) {
    // Looking into the surface puts +z along the normal, and keeps the image upright on a wall. A quarter turn puts +y
    // there.
    constexpr float level = 0.999f; // the cosine of a slope that counts as a floor or a ceiling
    const Vec3 out = normal != Vec3{0} ? glm::normalize(normal) : up;
    const Quat facing = exact::lookAlong(-out, std::abs(out.y) > level ? forward : up);
    return {position,
            facing * exact::angleAxis(radians(90), right) * exact::angleAxis(turnRadians, up),
            {size, size / 2, size}};
}

float DecalLife::opacityAt(float ageSeconds) const {
    const float left = seconds - ageSeconds;
    if (left <= 0) return 0;
    const float fade = std::min(fadeSeconds, seconds);
    return left < fade ? left / fade : 1;
}

DecalMarks::DecalMarks(std::size_t capacity) : capacity_(std::max<std::size_t>(capacity, 1)) {
    marks_.reserve(capacity_);
}

void DecalMarks::add(const ProjectedDecal& decal, const DecalLife& life) {
    if (marks_.size() == capacity_) marks_.erase(marks_.begin());
    marks_.push_back({decal, life});
}

void DecalMarks::update(float seconds) {
    for (Mark& mark : marks_) mark.ageSeconds += seconds;
    std::erase_if(marks_, [](const Mark& mark) { return mark.ageSeconds >= mark.life.seconds; });
}

void DecalMarks::draw(Frame& frame) const {
    for (const auto& [original, life, ageSeconds] : marks_) {
        ProjectedDecal decal = original;
        decal.tint.a *= life.opacityAt(ageSeconds);
        const float heat = life.glowSeconds > 0 ? std::max(1 - ageSeconds / life.glowSeconds, 0.f) : 1;
        decal.emissive = decal.emissive * (heat * heat);
        frame.decal(decal);
    }
}

SkidTrail::SkidTrail(const SkidTrailLook& look) : look_(look) {
    ORRERY_ASSERT(look.imageLength > 0, "SkidTrailLook::imageLength must be above 0");
    look_.capacity = std::max<std::size_t>(look.capacity, 1);
    points_.reserve(look_.capacity + 1);
}

void SkidTrail::extend(Vec3 position, Vec3 normal, float strength) {
    const float minStep = look_.width / 20; // a shorter link would have no steady direction
    const bool marks = strength > 0;
    const bool touched = std::exchange(touching_, marks) && !points_.empty();
    const float step = touched ? glm::distance(points_.back().position, position) : 0;
    const bool linked = touched && step <= look_.maxStep;
    if (linked ? step < minStep : !marks) return;

    // The last link grows until it is long enough, unless the wheel has turned back along it.
    if (const std::size_t last = points_.size() - 1; linked && last > 0 && points_[last].linked) {
        const Vec3 link = points_[last].position - points_[last - 1].position;
        if (glm::length(link) < look_.linkLength && glm::dot(link, position - points_[last].position) > 0)
            points_.pop_back();
    }
    Point point{position, normal != Vec3{0} ? glm::normalize(normal) : up, marks ? strength : 0, linked};
    if (linked)
        point.images =
            glm::fract(points_.back().images + glm::distance(points_.back().position, position) / look_.imageLength);
    if (points_.size() > look_.capacity) points_.erase(points_.begin());
    points_.push_back(point);
}

void SkidTrail::update(float seconds) {
    for (Point& point : points_) point.ageSeconds += seconds;
    std::size_t spent = 0; // a link lasts as long as its newer end
    while (spent < points_.size() && points_[std::min(spent + 1, points_.size() - 1)].ageSeconds >= look_.life.seconds)
        ++spent;
    points_.erase(points_.begin(), points_.begin() + static_cast<std::ptrdiff_t>(spent));
}

void SkidTrail::clear() {
    points_.clear();
    lift();
}

/// The direction of the link that ends at a point; zero where none does.
Vec3 SkidTrail::wayTo(std::size_t point) const {
    if (point == 0 || point >= points_.size() || !points_[point].linked) return Vec3{0};
    return glm::normalize(points_[point].position - points_[point - 1].position);
}

/// A mitre, which is the same for both links. Where the trail turns back, it really does cross itself, and is cut
/// square.
ProjectedDecal::Joint SkidTrail::jointAt(std::size_t point, Vec3 own, Vec3 neighbor) const {
    const Point& here = points_[point];
    return {here.position, glm::dot(own, neighbor) > 0 ? own + neighbor : own,
            here.strength * look_.life.opacityAt(here.ageSeconds)};
}

void SkidTrail::draw(Frame& frame) const {
    ProjectedDecal decal = look_.decal;
    for (std::size_t end = 1; end < points_.size(); ++end) {
        const Point& from = points_[end - 1];
        const Point& to = points_[end];
        if (!to.linked) continue;
        const Vec3 way = wayTo(end);
        const float length = glm::distance(from.position, to.position);

        // A mitre of a right angle reaches half of the width past each end.
        decal.transform = {(from.position + to.position) / 2.f,
                           exact::lookAlong(-way, from.normal + to.normal),
                           {look_.width, look_.depth, length + look_.width + look_.depth}};
        decal.joints = {{jointAt(end - 1, way, wayTo(end - 1)), jointAt(end, way, wayTo(end + 1))}};
        decal.source.min.y = from.images;
        decal.source.max.y = from.images + length / look_.imageLength;
        frame.decal(decal);
    }
}

} // namespace orrery
