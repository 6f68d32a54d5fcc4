// The first sum of the split-sum approximation: Karis, "Real Shading in Unreal Engine 4", 2013. It takes the view to be
// along the normal, so the lobe depends only on the angle from the mirror direction.
//
// Importance sampling, the usual way, turns a small sun into a blotch for each sample, and GGX's tail is too long to
// cut off. So this is multilevel summation: Skeel, Tezcan and Hardy, "Multiple Grid Methods for Classical Molecular
// Dynamics", 2002. The lobe is split into bands that sum to it, each twice as wide and as smooth as the one before. A
// band is summed exactly, over the few texels that it covers at its own resolution, and interpolated from there. No
// texel is missed, so there is no noise, and the cost is linear in the texels.
#include "ggx_convolution.hpp"

#include "../../assets/images/radiance.hpp"

#include <array>
#include <cmath>

namespace orrery {
namespace {

/// How far a band reaches, in the largest texels of its source. More is smoother, and costs its square.
constexpr double bandReachTexels = 2.5;

/// The cosine fades out over this much to either side of 0. The last levels' texels would show a sharp edge as teeth.
constexpr double horizonSoftness = 0.3;

/// D times the cosine, unnormalised. Angles here are versines, 1 - cos, in which solid angle is uniform.
double ggxLobe(double versine, double alpha) {
    const double denominator = (1 - versine / 2) * (alpha * alpha - 1) + 1;
    const double fading = std::max(horizonSoftness - std::abs(1 - versine), 0.0);
    return (std::max(1 - versine, 0.0) + fading * fading / (4 * horizonSoftness)) / (denominator * denominator);
}

/// The lobe with its peak, within `core`, replaced by the parabola that continues the rest of it.
double softenedLobe(double versine, double alpha, double core) {
    if (versine >= core) return ggxLobe(versine, alpha);
    const double step = core / 64;
    const double before = ggxLobe(core - step, alpha);
    const double middle = ggxLobe(core, alpha);
    const double after = ggxLobe(core + step, alpha);
    const double t = (versine - core) / step;
    return middle + t * (after - before) / 2 + t * t * (after - 2 * middle + before) / 2;
}

/// What softening within `outer` takes from the lobe that is softened within `inner`. The widest band, whose `outer` is
/// past the horizon, is all that the others leave.
class LobeBand {
public:
    LobeBand(double alpha, double inner, double outer)
        : sinReach(outer < 1 ? static_cast<float>(std::sqrt(outer * (2 - outer))) : 2),
          stepsPerVersine_(static_cast<float>(steps / outer)) {
        for (std::size_t i = 0; i < steps; ++i) {
            const double versine = (static_cast<double>(i) + 0.5) * outer / steps;
            const double wider = outer < 1 ? softenedLobe(versine, alpha, outer) : 0;
            const double weight = std::max(softenedLobe(versine, alpha, inner) - wider, 0.0);
            weights_[i] = static_cast<float>(weight);
            energy += static_cast<float>(weight * outer / steps);
        }
    }

    float weightAt(float cosine) const {
        const auto step = static_cast<int>((1 - cosine) * stepsPerVersine_);
        return weights_[static_cast<std::size_t>(std::min(step, int{steps}))];
    }

    float sinReach; ///< above 1 where the band may touch any texel
    float energy = 0;

private:
    static constexpr std::size_t steps = 1024;

    float stepsPerVersine_;
    std::array<float, steps + 1> weights_{};
};

/// The first and last texel, along one axis of a face, that a cone can touch. Its axis has the components `across` and
/// `depth`. The bounds are the two planes through the face's other axis that are tangent to the cone.
Int2 texelsUnderCone(float across, float depth, float sinReach, int side) {
    const float tangent2 = across * across + depth * depth - sinReach * sinReach;
    if (tangent2 <= 0) return {0, side - 1};
    const float tangent = std::sqrt(tangent2);
    const auto bound = [&](float sign) {
        const float run = depth * tangent - sign * across * sinReach;
        const float slope = run > 0 ? std::clamp((across * tangent + sign * depth * sinReach) / run, -1.f, 1.f) : sign;
        return std::min(static_cast<int>((slope + 1) * 0.5f * static_cast<float>(side)), side - 1);
    };
    return {bound(-1), bound(1)};
}

/// Dividing by the weights that were met, and not by their integral, keeps an even sky exactly even.
Vec3 meanUnderBand(const EmitterCube& source, const LobeBand& band, Vec3 direction) {
    Vec3 sum{0};
    float total = 0;
    for (std::size_t face = 0; face < 6; ++face) {
        const Vec3 local = inCubeFace(face, direction);
        const float outside = (std::max(std::abs(local.x), std::abs(local.y)) - local.z) / std::numbers::sqrt2_v<float>;
        if (outside > band.sinReach) continue;
        const Int2 columns = texelsUnderCone(local.x, local.z, band.sinReach, source.side);
        const Int2 rows = texelsUnderCone(local.y, local.z, band.sinReach, source.side);
        for (int y = rows[0]; y <= rows[1]; ++y) {
            const CubeEmitter* row = &source.at(face, 0, y);
            for (int x = columns[0]; x <= columns[1]; ++x) {
                const float weight = band.weightAt(glm::dot(row[x].direction, direction));
                sum += row[x].power * weight;
                total += row[x].solidAngle * weight;
            }
        }
    }
    return sum / total;
}

} // namespace

RadianceCube convolvedWithGgx(std::span<const EmitterCube> sources, std::size_t doublings, float alpha) {
    const auto reachOf = [&](std::size_t band) {
        if (band == 0) return 1 + horizonSoftness;
        return band > doublings ? 0 : 1 - std::cos(bandReachTexels * 2 / sources[band - 1].side);
    };
    RadianceCube sum{sources[0].side};
    float energy = 0;
    for (std::size_t i = 0; i <= doublings; ++i) {
        if (i > 0) sum = doubled(sum);
        const LobeBand band{alpha, reachOf(i + 1), reachOf(i)};
        const EmitterCube& source = sources[i > 0 ? i - 1 : 0];
        sum.each([&](Vec3& texel, std::size_t face, int x, int y) {
            texel += band.energy * meanUnderBand(source, band, sum.directionOf(face, x, y));
        });
        energy += band.energy;
    }
    for (Vec3& texel : sum.texels) texel /= energy;
    return sum;
}

} // namespace orrery
