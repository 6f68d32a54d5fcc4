// Next-event estimation: each kind of light is asked for a direction in which it shines on a point.
#pragma once

#include "ray_scene.hpp"

namespace orrery::lighting {

struct LightSample {
    Vec3 direction = up; ///< towards the light
    float distance = RayScene::anyDistance;

    /// An estimate of what a white surface shows that faces that way, if nothing is between. It is 0 for no sample.
    Vec3 light{0};

    float density = 0; ///< of this direction, per steradian; 0 for a light that no path finds by itself
};

/// Chooses among things in proportion to their weights.
class WeightedChoice {
public:
    void add(float weight) { sums_.push_back(total() + double{weight}); }
    double total() const { return sums_.empty() ? 0 : sums_.back(); }
    float chanceOf(std::size_t thing) const;

    /// The total must be above 0.
    std::size_t choose(Random& random) const;

private:
    std::vector<double> sums_;
};

/// Paths that escape gather the sky's light up to a ceiling. What is over that, such as the sun in a photograph, would
/// make fireflies, so it is sampled as a light instead.
class SkySampler {
public:
    explicit SkySampler(const LightingScene& scene);

    Vec3 gathered(Vec3 direction) const;
    LightSample sampleBright(Random& random) const;

private:
    const Sky* sky_;
    float brightness_;
    Vec3 mean_;  ///< of the radiance, where there is no sky
    Vec3 slope_; ///< with height
    float ceiling_ = std::numeric_limits<float>::max();
    std::vector<LightSample> bright_; ///< a directional light for each texel that is over it
    WeightedChoice brightChoice_;
};

class LightSampler {
public:
    LightSampler(const LightingScene& lights, const RayScene& scene);

    LightSample sampleSun() const { return sun_; }

    /// One of the lamps, by how much each gives to that surface.
    LightSample sampleLamp(Vec3 position, Vec3 normal, Random& random) const;

    /// A point of an emissive surface, by power.
    LightSample sampleEmitter(Vec3 position, Random& random) const;

    /// The density with which `sampleEmitter` would have found a hit, from where its ray began.
    float emitterDensity(const SurfaceHit& hit, Vec3 direction) const;

    const SkySampler& sky() const { return sky_; }

private:
    struct Lamp {
        BakedLamp light;
        float cosInner;
        float cosOuter;
    };

    const RayScene& scene_;
    SkySampler sky_;
    LightSample sun_;
    std::vector<Lamp> lamps_;
    std::vector<std::uint32_t> emitters_; ///< triangles, in order
    WeightedChoice emitterChoice_;
};

} // namespace orrery::lighting
