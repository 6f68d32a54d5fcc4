#include "light_cells.hpp"

#include <numeric>

namespace orrery {
namespace {

/// A narrow cone fits in a sphere much smaller than its range.
Sphere boundsOf(const SpotLight& light, Vec3 axis, float cosOuter) {
    if (cosOuter < 0.5f) return {light.position, light.range};
    const float radius = light.range / (2 * cosOuter);
    return {light.position + axis * radius, radius};
}

} // namespace

LightCells::Cells LightCells::cellsOf(Sphere sphere, const Mat4& worldToClip) {
    // Each line between two cells is a plane through the eye. This holds for a sphere that is around the eye too.
    const Mat4 rows = glm::transpose(worldToClip);
    Cells cells{Int2{0}, grid - 1};
    for (int axis = 0; axis < 2; ++axis) {
        const auto beyond = [&](int line) {
            const Vec4 plane =
                rows[axis] - rows[3] * (2 * static_cast<float>(line) / static_cast<float>(grid[axis]) - 1);
            return glm::dot(plane, Vec4{sphere.center, 1}) / glm::length(Vec3{plane});
        };
        const auto misses = [&](int cell) { return beyond(cell) < -sphere.radius || beyond(cell + 1) > sphere.radius; };
        while (cells.first[axis] < cells.last[axis] && misses(cells.first[axis])) ++cells.first[axis];
        while (cells.last[axis] > cells.first[axis] && misses(cells.last[axis])) --cells.last[axis];
    }
    return cells;
}

std::size_t LightCells::build(std::span<const SpotLight> lights, const Mat4& worldToClip) {
    constexpr auto cellCount = static_cast<std::size_t>(grid.x) * grid.y;
    covered_.reserve(maxLights);
    data_.reserve(3 * maxLights);
    lists_.reserve(128 * cellCount);
    covered_.clear();
    data_.clear();

    const Frustum frustum = Frustum::of(worldToClip);
    for (const SpotLight& light : lights) {
        const Vec3 axis = light.direction != Vec3{0} ? glm::normalize(light.direction) : forward;
        const float cosOuter = exact::cos(radians(light.outerDegrees));
        const Sphere sphere = boundsOf(light, axis, cosOuter);
        if (covered_.size() == maxLights || !(light.range > 0) || !frustum.mayContain(sphere)) continue;
        covered_.push_back(cellsOf(sphere, worldToClip));

        // The cone is clamp(dot(way, axis) * slope + offset, 0, 1), with the slope folded into the axis.
        const float slope =
            light.outerDegrees < 180 ? 1 / std::max(exact::cos(radians(light.innerDegrees)) - cosOuter, 1e-4f) : 0;
        const float half = light.halfDistance > 0 ? light.halfDistance : light.range / 3;
        data_.insert(data_.end(), {{light.position, 1 / (light.range * light.range)},
                                   {light.color.r, light.color.g, light.color.b, 1 / (half * half)},
                                   {axis * slope, slope > 0 ? -cosOuter * slope : 1}});
    }

    const auto eachCell = [&](const Cells& cells, auto function) {
        for (int y = cells.first.y; y <= cells.last.y; ++y) {
            for (int x = cells.first.x; x <= cells.last.x; ++x)
                function(lists_[static_cast<std::size_t>(y) * grid.x + static_cast<std::size_t>(x)]);
        }
    };
    // Counted, summed into ends, and then filled backwards, which leaves the starts.
    lists_.assign(cellCount + 1, 0);
    lists_[0] = cellCount + 1;
    for (const Cells& cells : covered_) eachCell(cells, [](std::uint32_t& count) { ++count; });
    std::partial_sum(lists_.begin(), lists_.end(), lists_.begin());
    lists_.resize(lists_.back());
    for (auto light = static_cast<std::uint32_t>(covered_.size()); light-- > 0;)
        eachCell(covered_[light], [&](std::uint32_t& end) { lists_[--end] = 3 * light; });

    dataTexture_.upload(gl_, data_);
    listTexture_.upload(gl_, lists_);
    bindTexture(gl_, Unit::lights, dataTexture_);
    bindTexture(gl_, Unit::cells, listTexture_);
    return covered_.size();
}

} // namespace orrery
