// Clouds as a volume with a flat base, whose top is a height field that billows erode. A ray is marched through it with
// Beer's law, and multiple scattering is a second, weaker extinction with no forward peak: Wrenninge, Kulla and
// Lundqvist, "Oz: The Great and Volumetric", 2013. Lengths are in kilometres.
#include "clouds.hpp"

#include <orrery/assets/noise.hpp>
#include <orrery/core/random.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

constexpr int cloudMapSide = 256;
constexpr float cloudBaseKm = 1.5f;
constexpr float cloudDepthKm = 0.9f;
constexpr float cloudKmPerNoise = 3.6f; ///< how tall a cloud is for each unit of noise above the threshold

constexpr int billowSide = 64;

/// In a volume that repeats.
std::size_t billowIndex(int x, int y, int z) {
    constexpr int wrap = billowSide - 1;
    const int index = ((z & wrap) * billowSide + (y & wrap)) * billowSide + (x & wrap);
    return static_cast<std::size_t>(index);
}

/// Adds balls of one size, which are the cells of Worley, "A Cellular Texture Basis Function", 1996.
void addBillows(std::vector<float>& volume, int cells, float weight, Random& random) {
    constexpr float mean = 0.55f;
    std::vector<float> balls(volume.size());
    const float spacing = billowSide / static_cast<float>(cells);
    const auto reach = static_cast<int>(0.85f * spacing);
    for (int cell = 0; cell < cells * cells * cells; ++cell) {
        const Vec3 corner{glm::ivec3{cell, cell / cells, cell / (cells * cells)} % cells};
        const glm::ivec3 middle{(corner + random.inBox({Vec3{0}, Vec3{1}})) * spacing};
        for (int z = -reach; z <= reach; ++z) {
            for (int y = -reach; y <= reach; ++y) {
                for (int x = -reach; x <= reach; ++x) {
                    float& ball = balls[billowIndex(middle.x + x, middle.y + y, middle.z + z)];
                    ball = std::max(ball,
                                    1 - static_cast<float>(x * x + y * y + z * z) / static_cast<float>(reach * reach));
                }
            }
        }
    }
    for (std::size_t i = 0; i < volume.size(); ++i) volume[i] += weight * (balls[i] - mean);
}

} // namespace

CloudLayer::CloudLayer(float cover, Vec3 toSun, float clearsSun, std::uint64_t seed)
    : toSun_(toSun), clearsSun_(clearsSun) {
    if (!(cover > 0)) return;
    shapes_.resize(std::size_t{cloudMapSide} * cloudMapSide);
    billows_.resize(std::size_t{billowSide} * billowSide * billowSide);
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
        const Vec3 at = Vec3{i % cloudMapSide, 0.3f, i / cloudMapSide} / float{cloudMapSide};
        shapes_[i] = noise(at * 20.f, 4, seed);
    }
    Random random{seed};
    addBillows(billows_, 5, 0.7f, random);
    addBillows(billows_, 13, 0.4f, random);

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
    const Vec2 texels = glm::abs(1.f - glm::abs(1.f - at)) * (cloudMapSide - 1.01f);
    const Int2 corner{texels};
    const Vec2 t = texels - Vec2{corner};
    const float* row = &shapes_[static_cast<std::size_t>(corner.y) * cloudMapSide + static_cast<std::size_t>(corner.x)];
    return glm::mix(glm::mix(row[0], row[1], t.x), glm::mix(row[cloudMapSide], row[cloudMapSide + 1], t.x), t.y);
}

float CloudLayer::billowsAt(Vec3 place) const {
    constexpr float volumeKm = 2.6f;
    const Vec3 texels = (place / volumeKm + 32.f) * float{billowSide}; // the offset keeps it positive
    const glm::ivec3 corner{texels};
    const Vec3 t = texels - Vec3{corner};
    const auto edge = [&](int y, int z) {
        return glm::mix(billows_[billowIndex(corner.x, corner.y + y, corner.z + z)],
                        billows_[billowIndex(corner.x + 1, corner.y + y, corner.z + z)], t.x);
    };
    return glm::mix(glm::mix(edge(0, 0), edge(1, 0), t.y), glm::mix(edge(0, 1), edge(1, 1), t.y), t.z);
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
    constexpr float maxSlope = 0.7f;     // that a cloud's top usually has, by which empty air is skipped
    constexpr float opaque = 0.985f;
    if (shapes_.empty() || direction.y <= 0) return {};
    const float rise = std::sqrt(direction.y * direction.y + curvature);
    const float nearSun = glm::dot(direction, toSun_);
    const float threshold = threshold_ + 0.3f * clearsSun_ * glm::smoothstep(0.95f, 1.f, nearSun);
    const float spread = 1.49f - 1.4f * nearSun; // Henyey and Greenstein's phase function, with g = 0.7
    const float forward = 0.51f / (4 * pi * spread * std::sqrt(spread));

    const int steps = std::min(static_cast<int>(12 / rise), 56);
    const float stepKm = cloudDepthKm / rise / static_cast<float>(steps);
    Seen seen{.distanceKm = cloudBaseKm / rise};
    for (int i = 0; i < steps && seen.opacity < opaque; ++i) {
        const float distance = seen.distanceKm + (static_cast<float>(i) + 0.5f) * stepKm;
        const Vec3 place = Vec3{direction.x, rise, direction.z} * distance;
        const float height = place.y - cloudBaseKm;
        const float top = std::min((shapeAt({place.x, place.z}) - threshold) * cloudKmPerNoise, 0.6f * cloudDepthKm);
        const float inside = top - height * height / cloudDepthKm * 0.8f;
        if (inside < -billowKm / 2) {
            i += std::min(static_cast<int>((-inside - billowKm / 2) / (maxSlope * stepKm)), 4);
            continue;
        }
        const float billow = billowsAt(place);
        const float edge = std::min((inside + billow * billowKm) / edgeKm, 1.f);
        if (edge <= 0) continue;

        const float thickness = edge * edge * extinctionPerKm * stepKm;
        const float hides = (1 - seen.opacity) * (1 - 1 / (1 + thickness * (1 + thickness / 2)));
        const float depth = (sunDepthAt(place, threshold) + 0.05f * edge) * (1 - 1.2f * billow);
        seen.opacity += hides;
        seen.sunlight +=
            hides * (0.6f * forward / (1 + depth * (9 + 80 * depth)) + 0.16f / (1 + depth * (3 + 9 * depth)));
        seen.skylight += hides * (0.6f + 0.4f * height / cloudDepthKm);
    }
    return seen;
}

} // namespace orrery
