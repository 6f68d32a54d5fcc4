// A bilateral filter over the grid, guided by variance as in Schied et al., "Spatiotemporal Variance-Guided Filtering",
// 2017. Neighbours are taken only in opposite pairs, so that light which falls off evenly is left as it is, even beside
// a wall.
#include "path_tracer.hpp"

namespace orrery::lighting {
namespace {

/// The 27 cells around a probe, in the grid's order, are 13 before it, itself, and their 13 opposites.
constexpr int neighbourPairs = 13;

/// How many standard errors a difference must have to be taken as real: such a pair gets 1/e of its weight.
constexpr float realDifference = 2;

} // namespace

ProbeEstimate denoise(const IrradianceGrid& grid, std::span<const ProbeEstimate> estimates, std::size_t index,
                      const RayScene& scene) {
    const Vec3 position = grid.positionOf(index);
    const auto neighbour = [&](glm::ivec3 step) -> const ProbeEstimate* {
        const glm::ivec3 place = grid.placeOf(index) + step;
        if (!grid.contains(place) || !grid.probes[grid.indexOf(place)].valid) return nullptr;
        const Vec3 way = grid.positionOf(grid.indexOf(place)) - position;
        const bool hidden = scene.traceWalls(position, glm::normalize(way), glm::length(way)).has_value();
        return hidden ? nullptr : &estimates[grid.indexOf(place)];
    };

    const ProbeEstimate& own = estimates[index];
    ProbeEstimate sum = own;
    float weights = 1;
    for (int pair = 0; pair < neighbourPairs; ++pair) {
        const glm::ivec3 step = glm::ivec3{pair % 3, pair / 3 % 3, pair / 9} - 1;
        const ProbeEstimate* before = neighbour(step);
        const ProbeEstimate* after = before != nullptr ? neighbour(-step) : nullptr;
        if (after == nullptr) continue;
        const float variance = own.varianceOfMean + (before->varianceOfMean + after->varianceOfMean) / 4;
        if (variance <= 0) continue;

        const float difference = ((before->mean + after->mean) / 2 - own.mean) / realDifference;
        const float nearness = 1 / glm::length(Vec3{step});
        const float weight = nearness * exact::exp(-difference * difference / variance);
        for (std::size_t i = 0; i < sum.gathered.size(); ++i)
            sum.gathered[i] += (before->gathered[i] + after->gathered[i]) * weight;
        weights += 2 * weight;
    }
    for (Vec4& texel : sum.gathered) texel /= weights;
    return sum;
}

} // namespace orrery::lighting
