#include "cascades.hpp"

#include "../views/scene_block.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// Of a map's width. Over the rest it blends into the next, or fades out.
constexpr float unblendedPart = 0.92f;

/// One map is sharp enough for this many of the world's units. Each doubling of the distance takes one more.
constexpr float maxSingleDistance = 40;

bool hasFarMap(const Sun& sun, float farDistance) {
    return std::min(sun.farShadowDistance, farDistance) > sun.shadowDistance;
}

int splitCount(const Sun& sun, float farDistance, int most) {
    most = std::min(most, Cascades::maxCount) - (hasFarMap(sun, farDistance) ? 1 : 0);
    const float distance = std::min(sun.shadowDistance, farDistance);
    int count = 1;
    while (count < most && distance > maxSingleDistance * static_cast<float>(1 << (count - 1))) ++count;
    return count;
}

/// Where `part` of the cascades end. A logarithmic split gives each the same texels a pixel, and leaves the first too
/// short to be of use, so some of a uniform split is mixed in.
float practicalSplit(float part, float nearDistance, float distance) {
    constexpr float logarithmicShare = 0.9f;
    constexpr float nearestThatMatters = 1; // in the world's units; a near plane is mostly far nearer than any ground
    const float first = std::min(std::max(nearDistance, nearestThatMatters), distance);
    return glm::mix(glm::mix(first, distance, part), first * std::pow(distance / first, part), logarithmicShare);
}

Cascades facing(const Sun& sun) {
    return {glm::transpose(glm::mat3_cast(exact::lookAlong(sun.direction != Vec3{0} ? sun.direction : -up)))};
}

/// Adds a map that holds a sphere of the world, and that moves `stepTexels` at a time.
void addCascade(Cascades& cascades, Sphere sphere, int size, int stepTexels = 1) {
    const float stepPart = static_cast<float>(stepTexels) / static_cast<float>(size); // of its width
    const float radius = sphere.radius / (unblendedPart - std::min(stepPart, unblendedPart / 2));
    const float step = 2 * radius * stepPart;
    cascades.covered[static_cast<std::size_t>(cascades.count++)] = {
        glm::round(cascades.worldToSun * sphere.center / step) * step, radius};
}

/// It is round the eye, so that turning does not move it, and it moves in long steps, so that it stays cached.
void addFarCascade(Cascades& cascades, const Sun& sun, Vec3 eye, float farDistance, int size) {
    constexpr int stepsAcross = 16;
    cascades.lastIsFar = hasFarMap(sun, farDistance);
    if (cascades.lastIsFar)
        addCascade(cascades, {eye, std::min(sun.farShadowDistance, farDistance)}, size,
                   std::max(size / stepsAcross, 1));
}

} // namespace

Cascades Cascades::ofView(const Sun& sun, const Camera& camera, Vec2 projectionScales, int most, int size) {
    const float distance = std::min(sun.shadowDistance, camera.farDistance);
    const float corner = glm::length(1.f / projectionScales); // from the axis; in perspective, at a depth of 1
    const bool orthographic = camera.orthographicHeight > 0;
    int count = splitCount(sun, camera.farDistance, most);
    // An orthographic view is as wide at any depth, so slices that are thinner than it is wide would gain nothing.
    while (orthographic && count > 1 && distance < 2 * corner * static_cast<float>(count - 1)) --count;

    Cascades cascades = facing(sun);
    float from = 0;
    for (int i = 1; i <= count; ++i) {
        const float part = static_cast<float>(i) / static_cast<float>(count);
        const float to = orthographic ? distance * part : practicalSplit(part, camera.nearDistance, distance);
        // The smallest sphere round the slice is as far from its near corners as from its far ones.
        const float middle = std::min(to, (from + to) * (orthographic ? 1 : 1 + corner * corner) / 2);
        const float radius = glm::length(Vec2{orthographic ? corner : corner * to, to - middle});
        addCascade(cascades, {camera.position + Vec3{depthPlane(camera)} * middle, radius}, size);
        from = to;
    }
    addFarCascade(cascades, sun, camera.position, camera.farDistance, size);
    return cascades;
}

Cascades Cascades::around(const Sun& sun, Vec3 eye, float farDistance, int most, int size) {
    const int count = splitCount(sun, farDistance, most);
    Cascades cascades = facing(sun);
    for (int i = 1; i <= count; ++i) {
        const float part = static_cast<float>(i) / static_cast<float>(count);
        addCascade(cascades, {eye, practicalSplit(part, 0, std::min(sun.shadowDistance, farDistance))}, size);
    }
    addFarCascade(cascades, sun, eye, farDistance, size);
    return cascades;
}

Mat4 Cascades::worldToUnit(int cascade) const {
    const auto [center, radius] = covered[static_cast<std::size_t>(cascade)];
    Mat4 matrix{worldToSun / radius};
    matrix[3] = {-center / radius, 1};
    return matrix;
}

Mat4 Cascades::worldToClip(int cascade) const {
    Mat4 unitToClip{1};
    unitToClip[2][2] = -2 / (reachToSun + 1);
    unitToClip[3][2] = (reachToSun - 1) / (reachToSun + 1);
    return unitToClip * worldToUnit(cascade);
}

Mat4 Cascades::fromFirst() const {
    constexpr Vec4 nowhere{2, 2, 2, 0}; // it puts every point outside the map
    Mat4 rows{nowhere, nowhere, nowhere, nowhere};
    for (int i = 0; i < count; ++i) {
        const Sphere& own = covered[static_cast<std::size_t>(i)];
        rows[i] = Vec4{covered[0].center - own.center, covered[0].radius} / own.radius;
    }
    return glm::transpose(rows);
}

} // namespace orrery
