#pragma once

#include <orrery/core/math.hpp>

#include <cstdint>
#include <vector>

namespace orrery {

/// A layer of cumulus clouds, as seen from the ground.
class CloudLayer {
public:
    /// What the clouds put in one direction. The lights are factors, and hold the opacity already.
    struct Seen {
        float opacity = 0;
        float sunlight = 0; ///< radiance for each unit of the sun's irradiance
        float skylight = 0; ///< radiance for each unit of the sky's
        float distanceKm = 0;
    };

    /// Where `clearsSun` is 1, no cloud is in front of the sun.
    CloudLayer(float cover, Vec3 toSun, float clearsSun, std::uint64_t seed);

    Seen along(Vec3 direction) const;

private:
    float shapeAt(Vec2 place) const;
    float billowsAt(Vec3 place) const;
    float sunDepthAt(Vec3 place, float threshold) const;

    Vec3 toSun_;
    float clearsSun_;
    float threshold_ = 0;
    std::vector<float> shapes_;
    std::vector<float> billows_;
};

} // namespace orrery
