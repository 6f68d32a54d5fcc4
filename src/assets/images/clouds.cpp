// Clouds as a volume with a flat base, whose top is a height field that billows erode. A ray is marched through it with
// Beer's law, and multiple scattering is a second, weaker extinction with no forward peak: Wrenninge, Kulla and
// Lundqvist, "Oz: The Great and Volumetric", 2013. Lengths are in kilometres.
#include "clouds.hpp"

#include <orrery/assets/noise.hpp>
#include <orrery/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery {
namespace {

constexpr int cloudMapSide = 256;
constexpr float cloudBaseKm = 1.5f;
constexpr float cloudDepthKm = 0.9f;
constexpr float cloudKmPerNoise = 3.6f; ///< how tall a cloud is for each unit of noise above the threshold

/// Bilinear, where the map repeats every unit. `at` is not negative.
float fromCloudMap(const std::vector<float>& map, Vec2 at) {
    const Vec2 place = at * float{cloudMapSide};
    const Int2 corner{place};
    const Vec2 t = place - Vec2{corner};
    const auto texel = [&](int x, int y) {
        constexpr int wrap = cloudMapSide - 1;
        return map[static_cast<std::size_t>(((corner.y + y) & wrap) * cloudMapSide + ((corner.x + x) & wrap))];
    };
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), t.x), glm::mix(texel(0, 1), texel(1, 1), t.x), t.y);
}

/// Adds domes of one size to a map that repeats. They are the cells of Worley, "A Cellular Texture Basis Function",
/// 1996.
void addCloudDomes(std::vector<float>& map, int cells, float weight, Random& random) {
    std::vector<float> domes(map.size());
    const int radius = cloudMapSide / cells;
    for (int cell = 0; cell < cells * cells; ++cell) {
        const Vec2 within{random.inBox({Vec3{0}, Vec3{1}})};
        const Int2 middle{(Vec2{cell % cells, cell / cells} + within) * (cloudMapSide / static_cast<float>(cells))};
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                const Int2 at = (middle + Int2{x, y} + cloudMapSide) % cloudMapSide;
                float& dome = domes[static_cast<std::size_t>(at.y) * cloudMapSide + static_cast<std::size_t>(at.x)];
                dome =
                    std::max(dome, 1 - 1.6f * static_cast<float>(x * x + y * y) / static_cast<float>(radius * radius));
            }
        }
    }
    for (std::size_t i = 0; i < map.size(); ++i) map[i] += weight * (domes[i] - 0.65f);
}

} // namespace

CloudLayer::CloudLayer(float cover, Vec3 toSun, float clearsSun, std::uint64_t seed)
    : toSun_(toSun), clearsSun_(clearsSun) {
    if (!(cover > 0)) return;
    shapes_.resize(std::size_t{cloudMapSide} * cloudMapSide);
    billows_.resize(shapes_.size());
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
        const Vec3 at = Vec3{i % cloudMapSide, 0.3f, i / cloudMapSide} / float{cloudMapSide};
        shapes_[i] = noise(at * 20.f, 4, seed);
    }
    Random random{seed};
    for (const auto& [cells, weight] : {std::pair{6, 0.7f}, {14, 0.5f}, {32, 0.35f}})
        addCloudDomes(billows_, cells, weight, random);

    // The sides of clouds hide more of the sky than their bases cover.
    std::vector<float> sorted = shapes_;
    const float clear = 1 - std::pow(std::min(cover, 1.f), 2.f);
    const auto edge = sorted.begin() + static_cast<std::ptrdiff_t>(clear * static_cast<float>(sorted.size() - 1));
    std::nth_element(sorted.begin(), edge, sorted.end());
    threshold_ = *edge;
}

float CloudLayer::shapeAt(Vec2 place) const {
    constexpr float mapKm = 36;
    const Vec2 at = glm::abs(place / mapKm + 0.5f); // it is mirrored at its edges, which are near the horizon
    return fromCloudMap(shapes_, glm::abs(1.f - glm::abs(1.f - at)) * (1 - 1.f / cloudMapSide));
}

float CloudLayer::billowsAt(Vec3 place) const {
    constexpr float mapKm = 3.2f;
    return fromCloudMap(billows_, Vec2{place.x + 0.45f * place.y, place.z - 0.35f * place.y} / mapKm + 32.f);
}

/// Roughly, the kilometres of cloud towards the sun.
float CloudLayer::sunDepthAt(Vec3 place, float threshold) const {
    float depth = 0;
    for (const float step : {0.12f, 0.45f}) {
        const Vec3 ahead = place + toSun_ * step;
        const float top = (shapeAt({ahead.x, ahead.z}) - threshold) * cloudKmPerNoise;
        depth += step * std::clamp((top - (ahead.y - cloudBaseKm)) * 2.5f + 0.3f, 0.f, 1.6f);
    }
    return depth;
}

CloudLayer::Seen CloudLayer::along(Vec3 direction) const {
    constexpr float extinctionPerKm = 16;
    constexpr float edgeKm = 0.26f;      // over which a cloud's density rises
    constexpr float billowKm = 0.42f;    // how deep they cut
    constexpr float curvature = 0.0035f; // bends the layer down to the horizon, about 25 km away
    if (shapes_.empty() || direction.y <= 0) return {};
    const float rise = std::sqrt(direction.y * direction.y + curvature);
    const float nearSun = glm::dot(direction, toSun_);
    const float threshold = threshold_ + 0.3f * clearsSun_ * glm::smoothstep(0.95f, 1.f, nearSun);
    const float spread = 1.49f - 1.4f * nearSun; // Henyey and Greenstein's phase function, with g = 0.7
    const float forward = 0.51f / (4 * pi * spread * std::sqrt(spread));

    const int steps = std::min(static_cast<int>(11 / rise), 48);
    const float stepKm = cloudDepthKm / rise / static_cast<float>(steps);
    Seen seen{.distanceKm = cloudBaseKm / rise};
    float lastDensity = 0;
    for (int i = 0; i < steps && seen.opacity < 0.99f; ++i) {
        const float distance = seen.distanceKm + static_cast<float>(i) * stepKm;
        const Vec3 place = Vec3{direction.x, rise, direction.z} * distance;
        const float height = place.y - cloudBaseKm;
        const float top = std::min((shapeAt({place.x, place.z}) - threshold) * cloudKmPerNoise, 0.6f * cloudDepthKm);
        const float inside = top - height * height / cloudDepthKm * 0.8f;
        const float billow = inside > -billowKm / 2 ? billowsAt(place) : 0;
        const float edge = std::clamp((inside + billow * billowKm) / edgeKm, 0.f, 1.f);
        const float density = (edge * edge + std::exchange(lastDensity, edge * edge)) / 2;
        if (density == 0) continue;

        const float hides = (1 - seen.opacity) * (1 - std::exp(-density * extinctionPerKm * stepKm));
        const float depth = (sunDepthAt(place, threshold) + 0.04f * edge) * (1 - 0.9f * billow);
        seen.opacity += hides;
        seen.sunlight += hides * (0.6f * forward * std::exp(-9 * depth) + 0.16f / (1 + depth * (3 + 9 * depth)));
        seen.skylight += hides * (0.6f + 0.4f * height / cloudDepthKm);
    }
    return seen;
}

} // namespace orrery
