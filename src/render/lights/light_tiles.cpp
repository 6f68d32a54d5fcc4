#include "light_tiles.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace orrery {
namespace {

float halfDistanceOf(const SpotLight& light) {
    return light.halfDistance > 0 ? light.halfDistance : light.range / 3;
}

float cosOuterOf(const SpotLight& light) {
    return light.outerDegrees < 180 ? exact::cos(radians(light.outerDegrees)) : -1;
}

/// An estimate of what a light adds to the picture: its luminance, times the part of the picture that it fills.
float importanceOf(const SpotLight& light, Sphere bounds, const Mat4& worldToClip) {
    const float radius = std::min(halfDistanceOf(light), light.range);
    const float area = radius * radius * std::min(1 - cosOuterOf(light), 1.f);
    const Mat4 rows = glm::transpose(worldToClip);
    const float scale = glm::length(Vec3{rows[1]}) / glm::dot(rows[3], Vec4{bounds.center, 1});
    const float importance = luminanceOf(light) * std::min(area * scale * scale, 1.f);
    return std::isnan(importance) ? 0 : importance;
}

} // namespace

Vec3 axisOf(const SpotLight& light) {
    return light.direction != Vec3{0} ? glm::normalize(light.direction) : forward;
}

Sphere boundsOf(const SpotLight& light) {
    const float cosOuter = cosOuterOf(light);
    if (cosOuter < 0.5f) return {light.position, light.range};
    const float radius = light.range / (2 * cosOuter);
    return {light.position + axisOf(light) * radius, radius};
}

float luminanceOf(const SpotLight& light) {
    return glm::dot(glm::abs(Vec3{light.color.r, light.color.g, light.color.b}), Vec3{0.2126f, 0.7152f, 0.0722f});
}

LightTiles::TileRange LightTiles::tilesOf(Sphere sphere, const Mat4& worldToClip) {
    // Each line between two tiles is a plane through the eye. This holds for a sphere that is around the eye too.
    const Mat4 rows = glm::transpose(worldToClip);
    TileRange tiles{Int2{0}, grid - 1};
    for (int axis = 0; axis < 2; ++axis) {
        const auto beyond = [&](int line) {
            const Vec4 plane =
                rows[axis] - rows[3] * (2 * static_cast<float>(line) / static_cast<float>(grid[axis]) - 1);
            return glm::dot(plane, Vec4{sphere.center, 1}) / glm::length(Vec3{plane});
        };
        const auto misses = [&](int tile) { return beyond(tile) < -sphere.radius || beyond(tile + 1) > sphere.radius; };
        while (tiles.first[axis] < tiles.last[axis] && misses(tiles.first[axis])) ++tiles.first[axis];
        while (tiles.last[axis] > tiles.first[axis] && misses(tiles.last[axis])) --tiles.last[axis];
    }
    return tiles;
}

void LightTiles::choose(const detail::DrawList& list, std::uint32_t layers, const Mat4& worldToClip) {
    chosen_.reserve(maxLights);
    chosen_.clear();
    const Frustum frustum = Frustum::of(worldToClip);
    for (std::size_t i = 0; i < list.lights.size(); ++i) {
        const auto& [light, own] = list.lights[i];
        if ((own & layers) == 0) continue;
        const Sphere bounds = boundsOf(light);
        if (light.range > 0 && frustum.mayContain(bounds))
            chosen_.push_back({i, bounds, importanceOf(light, bounds, worldToClip)});
    }
    if (chosen_.size() <= maxLights) return;

    // A bisection on the bits of a float finds the least importance that is kept. It is far less code than
    // `std::nth_element`, and keeps the order of the calls.
    const auto countFrom = [&](std::uint32_t bits) {
        return static_cast<std::size_t>(std::count_if(chosen_.begin(), chosen_.end(), [&](const Candidate& candidate) {
            return candidate.importance >= std::bit_cast<float>(bits);
        }));
    };
    std::uint32_t least = 0;
    for (std::uint32_t bit = 1u << 30; bit != 0; bit >>= 1) {
        if (countFrom(least | bit) >= maxLights) least |= bit;
    }

    // Ties go to the earlier call, so that equal lights do not flicker.
    std::size_t roomForTies = maxLights - countFrom(least + 1);
    std::size_t kept = 0;
    for (const Candidate& candidate : chosen_) {
        const bool tied = candidate.importance == std::bit_cast<float>(least) && roomForTies > 0;
        if (tied) --roomForTies;
        if (tied || candidate.importance > std::bit_cast<float>(least)) chosen_[kept++] = candidate;
    }
    chosen_.erase(chosen_.begin() + maxLights, chosen_.end());
}

void LightTiles::append(const SpotLight& light) {
    // The cone is clamp(dot(way, axis) * slope + offset, 0, 1), with the slope folded into the axis.
    constexpr float minPenumbra = 1e-4f; // a difference of cosines; it keeps the slope of a hard edge finite
    const float cosOuter = cosOuterOf(light);
    const float slope =
        light.outerDegrees < 180 ? 1 / std::max(exact::cos(radians(light.innerDegrees)) - cosOuter, minPenumbra) : 0;
    const float half = halfDistanceOf(light);
    data_.insert(data_.end(), {{light.position, 1 / (light.range * light.range)},
                               {light.color.r, light.color.g, light.color.b, 1 / (half * half)},
                               {axisOf(light) * slope, slope > 0 ? -cosOuter * slope : 1}});
}

void LightTiles::fillLists() {
    constexpr std::size_t listCount = std::size_t{2} * grid.x * grid.y;
    const auto eachList = [&](const Candidate& seen, auto function) {
        for (int y = seen.tiles.first.y; y <= seen.tiles.last.y; ++y) {
            for (int x = seen.tiles.first.x; x <= seen.tiles.last.x; ++x)
                function(lists_[2 * (static_cast<std::size_t>(y) * grid.x + static_cast<std::size_t>(x)) +
                                (seen.shadowed ? 0 : 1)]);
        }
    };
    // A counting sort: the counts are summed into ends, and filling the lists backwards leaves the starts.
    lists_.reserve(64 * listCount);
    lists_.assign(listCount + 1, 0);
    lists_[0] = listCount + 1;
    for (const Candidate& seen : chosen_) eachList(seen, [](std::uint32_t& count) { ++count; });
    std::partial_sum(lists_.begin(), lists_.end(), lists_.begin());
    lists_.resize(lists_.back());
    for (std::size_t i = chosen_.size(); i-- > 0;)
        eachList(chosen_[i], [&](std::uint32_t& end) { lists_[--end] = chosen_[i].firstTexel; });
}

void LightTiles::build(RenderContext& context, const RenderView& view, LightShadows* shadows) {
    data_.reserve(4 * maxLights);
    data_.clear();
    choose(*context.list, view.viewpoint.layers, view.block.worldToClip);
    for (Candidate& seen : chosen_) {
        const SpotLight& light = context.list->lights[seen.light].item;
        seen.tiles = tilesOf(seen.bounds, view.block.worldToClip);
        seen.firstTexel = static_cast<std::uint32_t>(data_.size());
        append(light);
        seen.shadowed = light.shadows && shadows != nullptr && shadows->draw(context, view, seen.light, data_);
    }
    fillLists();
    dataTexture_.upload(gl_, data_);
    listTexture_.upload(gl_, lists_);
    bindTexture(gl_, Unit::lights, dataTexture_);
    bindTexture(gl_, Unit::lightTiles, listTexture_);
}

} // namespace orrery
