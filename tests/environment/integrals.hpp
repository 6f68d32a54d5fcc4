// Brute-force integrals over a sky, in doubles, which the prefiltered ones are held to.
#pragma once

#include <orrery/assets/sky.hpp>

namespace orrery::test {

/// GGX's D times the cosine, unnormalised, for a view along the normal. At a roughness of 1 it is the cosine alone.
inline double ggxWeight(double cosine, double roughness) {
    const double denominator = (1 + cosine) / 2 * (roughness * roughness * roughness * roughness - 1) + 1;
    return cosine > 0 ? cosine / (denominator * denominator) : 0;
}

/// The green light of every texel of a sky.
class BruteForce {
public:
    explicit BruteForce(const Sky& sky) {
        const int side = sky.faces[0].size().x;
        for (std::size_t face = 0; face < 6; ++face) {
            for (int i = 0; i < side * side; ++i) {
                const Vec3 to = Sky::directionOf(face, (Vec2{i % side, i / side} + 0.5f) / static_cast<float>(side));
                texels_.push_back({to, std::pow(largest(glm::abs(to)), 3.f), sky.radianceAlong(to).g});
            }
        }
    }

    float mean() const {
        return weighted([](const Vec3&) { return 1.0; });
    }

    float ggx(Vec3 axis, float roughness) const {
        return weighted(
            [&](const Vec3& to) { return ggxWeight(to.x * axis.x + to.y * axis.y + to.z * axis.z, roughness); });
    }

private:
    struct Texel {
        Vec3 direction;
        float solidAngle;
        float light;
    };

    template <class Weight> float weighted(Weight weightOf) const {
        double sum = 0;
        double total = 0;
        for (const Texel& texel : texels_) {
            const double weight = weightOf(texel.direction) * texel.solidAngle;
            sum += texel.light * weight;
            total += weight;
        }
        return static_cast<float>(sum / total);
    }

    std::vector<Texel> texels_;
};

} // namespace orrery::test
