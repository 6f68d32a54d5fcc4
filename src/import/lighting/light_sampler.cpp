#include "light_sampler.hpp"

#include <algorithm>

namespace orrery::lighting {
namespace {

/// Times the sky's mean luminance. A clear sky stays under it, and so costs no shadow rays.
constexpr float skyCeiling = 8;

/// A textured triangle's power is judged from a square of this many points a side.
constexpr int powerSamplesAcross = 4;

/// Calls `visit(direction, radiance, solidAngle)` for each texel of an HDR sky.
template <class Visit> void eachSkyTexel(const Sky& sky, Visit visit) {
    for (std::size_t face = 0; face < sky.radiance.size(); ++face) {
        const Int2 size = sky.radiance[face].size();
        const float area = 4 / static_cast<float>(size.x * size.y);
        for (int i = 0; i < size.x * size.y; ++i) {
            const Int2 texel{i % size.x, i / size.x};
            const Vec3 direction = Sky::directionOf(face, (Vec2{texel} + 0.5f) / Vec2{size});
            const float facing = largest(glm::abs(direction));
            visit(direction, rgbOf(sky.radiance[face].at(texel.x, texel.y)), area * facing * facing * facing);
        }
    }
}

float powerOf(const RayScene& scene, std::uint32_t triangle) {
    constexpr int samples = powerSamplesAcross * powerSamplesAcross;
    float sum = 0;
    for (int i = 0; i < samples; ++i) {
        const Vec2 draw = (Vec2{i % powerSamplesAcross, i / powerSamplesAcross} + 0.5f) / float{powerSamplesAcross};
        const SurfacePoint point = scene.pointOn(triangle, draw);
        sum += luminanceOf(scene.emissionAt(point)) * scene.opacityAt(point);
    }
    return sum / samples * glm::length(scene.areaVectorOf(triangle));
}

/// Turns a density over a triangle's area into one over the directions from a point.
float perSteradian(float chanceOfTriangle, Vec3 areaVector, Vec3 direction, float distance) {
    return chanceOfTriangle * distance * distance / std::abs(glm::dot(areaVector, direction));
}

} // namespace

float WeightedChoice::chanceOf(std::size_t thing) const {
    return static_cast<float>((sums_[thing] - (thing > 0 ? sums_[thing - 1] : 0)) / total());
}

std::size_t WeightedChoice::choose(Random& random) const {
    const double draw = random.next() * 0x1p-32 * total();
    return static_cast<std::size_t>(std::upper_bound(sums_.begin(), sums_.end() - 1, draw) - sums_.begin());
}

// An `Ambient` gives irradiance. The cosine lobe keeps two thirds of a linear slope, so the radiance has 3/2 of it.
SkySampler::SkySampler(const LightingScene& scene)
    : sky_(scene.assets != nullptr ? scene.assets->skies.find(scene.sky.name) : nullptr),
      brightness_(scene.sky.brightness),
      mean_((rgbOf(scene.sky.above) + rgbOf(scene.sky.below)) / 2.f),
      slope_((rgbOf(scene.sky.above) - mean_) * 1.5f) {
    if (sky_ == nullptr || !sky_->isHdr()) return;
    double sum = 0;
    eachSkyTexel(*sky_, [&](Vec3, Vec3 light, float solidAngle) { sum += double{luminanceOf(light) * solidAngle}; });
    ceiling_ = skyCeiling * static_cast<float>(sum) / (4 * pi);
    eachSkyTexel(*sky_, [&](Vec3 direction, Vec3 light, float solidAngle) {
        const Vec3 excess = glm::max(light - ceiling_, 0.f) * (brightness_ * solidAngle / pi);
        if (!(luminanceOf(excess) > 0)) return;
        bright_.push_back({.direction = direction, .light = excess});
        brightChoice_.add(luminanceOf(excess));
    });
}

Vec3 SkySampler::gathered(Vec3 direction) const {
    const Vec3 light = sky_ != nullptr ? rgbOf(sky_->radianceAlong(direction)) : mean_ + slope_ * direction.y;
    return glm::clamp(light, 0.f, ceiling_) * brightness_;
}

LightSample SkySampler::sampleBright(Random& random) const {
    if (bright_.empty()) return {};
    const std::size_t chosen = brightChoice_.choose(random);
    return {.direction = bright_[chosen].direction, .light = bright_[chosen].light / brightChoice_.chanceOf(chosen)};
}

LightSampler::LightSampler(const LightingScene& lights, const RayScene& scene) : scene_(scene), sky_(lights) {
    sun_.direction = lights.sun.direction != Vec3{0} ? -glm::normalize(lights.sun.direction) : up;
    sun_.light = rgbOf(lights.sun.color);
    lamps_.reserve(lights.lamps.size());
    for (BakedLamp lamp : lights.lamps) {
        lamp.direction = glm::normalize(lamp.direction);
        if (lamp.halfDistance <= 0) lamp.halfDistance = lamp.range / 3;
        constexpr float minPenumbra = 1e-4f; // a difference of cosines, as the renderer has it
        const float cosOuter = exact::cos(radians(lamp.outerDegrees));
        lamps_.push_back({lamp, std::max(exact::cos(radians(lamp.innerDegrees)), cosOuter + minPenumbra), cosOuter});
    }
    for (std::uint32_t triangle = 0; triangle < scene.triangles(); ++triangle) {
        const float power = scene.emits(triangle) ? powerOf(scene, triangle) : 0;
        if (!(power > 0)) continue;
        emitters_.push_back(triangle);
        emitterChoice_.add(power);
    }
}

// Weighted reservoir sampling: each lamp in turn replaces the choice so far, by its share of the sum so far.
LightSample LightSampler::sampleLamp(Vec3 position, Vec3 normal, Random& random) const {
    LightSample chosen;
    float chosenWeight = 0;
    float sum = 0;
    for (const auto& [lamp, cosInner, cosOuter] : lamps_) {
        const float distance = glm::distance(lamp.position, position);
        if (distance >= lamp.range || distance <= 0) continue;
        const Vec3 direction = (lamp.position - position) / distance;
        const auto squared = [](float value) { return value * value; };
        float gain = squared(1 - squared(squared(distance / lamp.range))) / (1 + squared(distance / lamp.halfDistance));
        if (lamp.outerDegrees < 180) gain *= glm::smoothstep(cosOuter, cosInner, -glm::dot(direction, lamp.direction));

        const Vec3 light = rgbOf(lamp.color) * gain;
        const float weight = luminanceOf(light) * glm::dot(normal, direction);
        if (weight <= 0) continue;
        sum += weight;
        if (!random.chance(weight / sum)) continue;
        chosen = {direction, distance, light};
        chosenWeight = weight;
    }
    if (chosenWeight > 0) chosen.light *= sum / chosenWeight;
    return chosen;
}

LightSample LightSampler::sampleEmitter(Vec3 position, Random& random) const {
    if (emitters_.empty()) return {};
    const std::size_t chosen = emitterChoice_.choose(random);
    const SurfacePoint point = scene_.pointOn(emitters_[chosen], {random.unit(), random.unit()});
    const Vec3 area = scene_.areaVectorOf(point.triangle);
    const float height = glm::dot(position - point.position, glm::normalize(area));
    if ((scene_.isTwoSided(point.triangle) ? std::abs(height) : height) <= scene_.clearance()) return {};

    const float distance = glm::distance(point.position, position);
    const Vec3 direction = (point.position - position) / distance;
    const float density = perSteradian(emitterChoice_.chanceOf(chosen), area, direction, distance);
    // The shadow ray stops short of the emitter's plane, by the rounding of both its ends.
    const float margin = scene_.clearance() + distance * RayScene::relativeClearance;
    return {direction, distance * (1 - margin / std::abs(height)),
            scene_.emissionAt(point) * (scene_.opacityAt(point) / (pi * density)), density};
}

float LightSampler::emitterDensity(const SurfaceHit& hit, Vec3 direction) const {
    const auto found = std::lower_bound(emitters_.begin(), emitters_.end(), hit.point.triangle);
    if (found == emitters_.end() || *found != hit.point.triangle) return 0;
    return perSteradian(emitterChoice_.chanceOf(static_cast<std::size_t>(found - emitters_.begin())),
                        scene_.areaVectorOf(*found), direction, hit.distance);
}

} // namespace orrery::lighting
