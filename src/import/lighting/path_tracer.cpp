// A path tracer with next-event estimation: Kajiya, "The Rendering Equation", 1986. An emissive surface is found both
// by sampling it and by chance, and the two are joined by multiple importance sampling (MIS): Veach and Guibas,
// "Optimally Combining Sampling Techniques for Monte Carlo Rendering", 1995.
#include "path_tracer.hpp"

namespace orrery::lighting {
namespace {

constexpr float sphereDensity = 1 / (4 * pi);

/// Noise is judged from the means of batches, since the paths within one are stratified.
constexpr int pathsInBatch = 32;

/// A probe stops once its standard error is this part of its light. Denoising then halves it, or better.
constexpr float acceptedError = 0.03f;

/// Russian roulette starts after this many bounces, since the first carry most of the light.
constexpr int certainBounces = 2;

/// The weight of a sample with the first density, where the second could have found it too.
float powerHeuristic(float density, float other) {
    const float ratio = density > 0 ? other / density : 0;
    return 1 / (1 + ratio * ratio);
}

/// Evenly over the sphere for any number of points, by the additive recurrence R2, whose steps are the inverse powers
/// of the plastic number. `shift` is a Cranley-Patterson rotation, so that probes do not all err alike.
Vec3 lowDiscrepancyDirection(int number, Vec2 shift) {
    const glm::dvec2 steps{0.7548776662466927, 0.5698402909980532};
    const Vec2 at{glm::fract(glm::dvec2{shift} + steps * static_cast<double>(number))};
    const float height = 1 - 2 * at.x;
    const Vec2 across = exact::onCircle(2 * pi * at.y) * std::sqrt(std::max(1 - height * height, 0.f));
    return {across.x, height, across.y};
}

Vec3 cosineWeightedDirection(Vec3 normal, Random& random) {
    constexpr float radius = 0.9999f; // of a sphere on the normal's tip; under 1, so that the sum is never 0
    return glm::normalize(normal + random.direction() * radius);
}

} // namespace

PathTracer::PathTracer(const RayScene& scene, const LightSampler& lights, const LightingSettings& settings)
    : scene_(scene), lights_(lights), settings_(settings) {
    for (std::size_t i = 0; i < normals_.size(); ++i) normals_[i] = glm::normalize(Vec3{IrradianceProbe::normalOf(i)});
}

bool PathTracer::reaches(const LightSample& sample, Vec3 position, Random& random) const {
    return largest(sample.light) > 0 && !scene_.trace(position, sample.direction, sample.distance, random);
}

Vec3 PathTracer::directLightOn(Vec3 position, Vec3 normal, Random& random) const {
    Vec3 sum{0};
    for (const LightSample& sample : {lights_.sampleSun(), lights_.sampleLamp(position, normal, random),
                                      lights_.sampleEmitter(position, random), lights_.sky().sampleBright(random)}) {
        const float cosine = glm::dot(normal, sample.direction);
        if (cosine > 0 && reaches(sample, position, random))
            sum += sample.light * (cosine * powerHeuristic(sample.density, cosine / pi));
    }
    return sum;
}

PathTracer::Path PathTracer::follow(Vec3 origin, Vec3 direction, Random& random) const {
    Path path;
    Vec3 throughput{1};
    float density = sphereDensity;
    for (int bounce = 0;; ++bounce) {
        const std::optional<SurfaceHit> hit = scene_.trace(origin, direction, RayScene::anyDistance, random);
        if (!hit) {
            path.gathered += throughput * lights_.sky().gathered(direction);
            path.escaped = bounce == 0;
        }
        if (!hit || hit->back) return path;
        if (scene_.emits(hit->point.triangle)) {
            const float weight = powerHeuristic(density, lights_.emitterDensity(*hit, direction));
            (bounce == 0 ? path.direct : path.gathered) += throughput * scene_.emissionAt(hit->point) * weight;
        }
        throughput *= scene_.albedoAt(hit->point);
        if (bounce == settings_.bounces || largest(throughput) <= 0) return path;

        origin = hit->point.position + hit->normal * scene_.clearance();
        path.gathered += throughput * directLightOn(origin, hit->normal, random);
        if (bounce >= certainBounces) {
            const float survival = std::min(2 * largest(throughput), 1.f);
            if (!random.chance(survival)) return path;
            throughput /= survival;
        }
        direction = cosineWeightedDirection(hit->normal, random);
        density = glm::dot(direction, hit->normal) / pi;
    }
}

ProbeEstimate PathTracer::gather(Vec3 position, std::uint64_t seed) const {
    Random random{seed};
    const Vec2 shift{random.unit(), random.unit()};
    ProbeEstimate estimate;
    std::array<float, IrradianceProbe::mapTexels> cosines{};
    const auto addDirect = [&](Vec3 direction, Vec3 light) {
        for (std::size_t i = 0; i < normals_.size(); ++i)
            estimate.direct[i] += light * std::max(glm::dot(normals_[i], direction), 0.f);
    };
    const auto addPath = [&](int number) {
        const Vec3 direction = lowDiscrepancyDirection(number, shift);
        const Path path = follow(position, direction, random);
        const Vec4 found{path.gathered, path.escaped ? 1 : 0};
        for (std::size_t i = 0; i < normals_.size(); ++i) {
            const float cosine = std::max(glm::dot(normals_[i], direction), 0.f);
            estimate.gathered[i] += found * cosine;
            cosines[i] += cosine;
        }
        if (largest(path.direct) > 0) addDirect(direction, path.direct / (pi * sphereDensity));
        for (const LightSample& sample :
             {lights_.sampleEmitter(position, random), lights_.sky().sampleBright(random)}) {
            if (reaches(sample, position, random))
                addDirect(sample.direction, sample.light * powerHeuristic(sample.density, sphereDensity));
        }
        return luminanceOf(path.gathered);
    };

    int paths = 0;
    float squaredDeviations = 0; // of the batches' means, by Welford's method
    while (paths < settings_.samples) {
        float batchMean = 0;
        for (int i = 0; i < pathsInBatch; ++i) batchMean += addPath(paths++) / pathsInBatch;
        const float batches = static_cast<float>(paths) / pathsInBatch;
        const float deviation = batchMean - estimate.mean;
        estimate.mean += deviation / batches;
        squaredDeviations += deviation * (batchMean - estimate.mean);
        if (batches < 2) continue;
        estimate.varianceOfMean = squaredDeviations / (batches * (batches - 1));
        if (4 * paths >= settings_.samples && std::sqrt(estimate.varianceOfMean) <= acceptedError * estimate.mean)
            break;
    }

    // Dividing by the cosines that were drawn, and not by their expected sum, makes even light exact.
    for (std::size_t i = 0; i < normals_.size(); ++i) {
        estimate.gathered[i] /= cosines[i];
        estimate.direct[i] /= static_cast<float>(paths);
    }
    return estimate;
}

} // namespace orrery::lighting
