// Relocation and classification of probes, after Majercik et al., "Scaling Probe-Based Real-Time Dynamic Global
// Illumination for Production", 2021. A probe that sees many back faces is inside something. Lengths here are in cells.
#include "probe_placement.hpp"

#include <algorithm>

namespace orrery::lighting {
namespace {

constexpr int surveyRays = 48;
constexpr int maxMoves = 4;

/// Under a terrain or behind a wall, up to half of the rays meet back faces. A stray one-sided leaf gives far fewer.
constexpr int maxBackFaces = surveyRays / 4;

/// A probe stays nearer to its own place than to any other, so that interpolation still means something.
constexpr float maxProbeOffset = 0.45f;

/// Nearer to a wall than this, a probe would see little else, and its depth map would be too coarse along the wall.
constexpr float wallClearance = 0.25f;

/// Levels are built on round numbers, so a probe starts a little off them: on a surface, it would have no side.
constexpr std::array<std::int8_t, 3> firstOffset{1, 2, 1};

/// With the outer probes, the fewest cells are three a side.
glm::dvec3 probeCountsFor(Vec3 size, float spacing) {
    constexpr double slack =
        1e-4; // of a cell, so that a size which is a multiple of the spacing gains none by rounding
    return glm::max(glm::ceil(glm::dvec3{size} / double{spacing} - slack), 1.0) + 2.0;
}

bool fitsIn(glm::dvec3 counts, std::size_t maxProbes) {
    return std::max({counts.x, counts.y, counts.z}) <= IrradianceGrid::maxSide &&
           counts.x * counts.y * counts.z <= static_cast<double>(maxProbes);
}

float finestSpacing(Vec3 size, std::size_t maxProbes) {
    constexpr float growth = 1.01f;
    float spacing = largest(size) / IrradianceGrid::maxSide;
    while (!fitsIn(probeCountsFor(size, spacing), maxProbes)) spacing *= growth;
    return spacing;
}

/// A spherical Fibonacci lattice.
Vec3 surveyDirection(int ray) {
    const float height = 1 - (2 * static_cast<float>(ray) + 1) / surveyRays;
    const Vec2 across = exact::onCircle(2 * pi * std::numbers::phi_v<float> * static_cast<float>(ray));
    return Vec3{across.x, 0, across.y} * std::sqrt(1 - height * height) + up * height;
}

/// What a probe sees around it.
struct Survey {
    struct Wall {
        float distance = RayScene::anyDistance;
        Vec3 normal{0}; ///< towards the probe
    };

    int backFaces = 0;
    Wall nearestBack;
    Wall nearestFront;

    bool isInside() const { return backFaces > maxBackFaces; }

    /// The move that would take it out of what it is in, or clear of what it is near.
    Vec3 wantedMove() const {
        if (isInside()) return -nearestBack.normal * (nearestBack.distance + wallClearance);
        return nearestFront.normal * std::max(wallClearance - nearestFront.distance, 0.f);
    }
};

Survey surveyFrom(Vec3 position, Vec3 spacing, const RayScene& scene) {
    Survey survey;
    float nearestBackHit = RayScene::anyDistance;
    float nearestFrontHit = RayScene::anyDistance;
    for (int ray = 0; ray < surveyRays; ++ray) {
        const Vec3 direction = surveyDirection(ray);
        const std::optional<SurfaceHit> hit = scene.traceWalls(position, direction, RayScene::anyDistance);
        if (!hit) continue;
        survey.backFaces += hit->back ? 1 : 0;
        float& nearestHit = hit->back ? nearestBackHit : nearestFrontHit;
        if (hit->distance >= nearestHit) continue;
        nearestHit = hit->distance;
        const Vec3 normal = glm::normalize(hit->normal * spacing);
        (hit->back ? survey.nearestBack
                   : survey.nearestFront) = {-glm::dot(direction * hit->distance / spacing, normal), normal};
    }
    return survey;
}

/// Draws one face of a probe's depth map. Every error is made towards hiding a surface from the probe, and not towards
/// showing it one that is beyond a wall. Nearness is the reciprocal of depth, which is what the GPU interpolates.
class DepthFace {
public:
    DepthFace(const RayScene& scene, Vec3 position, Vec3 spacing, std::size_t face)
        : scene_(scene), position_(position), spacing_(spacing), face_(face) {}

    std::array<std::uint8_t, IrradianceProbe::mapTexels> draw() {
        // A face that sees nothing nearer than this is left empty. No point that the probe lights is beyond 1.7.
        constexpr float emptyFaceDepth = 2.5f;
        constexpr float stepsInCell = IrradianceProbe::farDepth / IrradianceProbe::maxDepth;
        std::array<std::uint8_t, IrradianceProbe::mapTexels> depths{};
        depths.fill(IrradianceProbe::farDepth);
        for (std::size_t texel = 0; texel < depths.size(); ++texel) sampled_[texel] = nearnessBetween(texel, texel);
        if (*std::max_element(sampled_.begin(), sampled_.end()) < 1 / emptyFaceDepth) return depths;

        raised_ = sampled_;
        constexpr std::size_t side = IrradianceProbe::mapSide;
        for (std::size_t texel = 0; texel < depths.size(); ++texel) {
            if (texel % side + 1 < side) coverBulge(texel, texel + 1);
            if (texel / side + 1 < side) coverBulge(texel, texel + side);
        }
        for (std::size_t texel = 0; texel < depths.size(); ++texel)
            depths[texel] = static_cast<std::uint8_t>(stepsInCell / raised_[texel]);
        return depths;
    }

private:
    float nearnessBetween(std::size_t first, std::size_t second) const {
        const Vec3 way =
            (IrradianceProbe::directionOf(face_, first) + IrradianceProbe::directionOf(face_, second)) / 2.f * spacing_;
        const float length = glm::length(way);
        const auto hit = scene_.traceWalls(position_, way / length, length * IrradianceProbe::maxDepth);
        return hit ? length / std::max(hit->distance, scene_.clearance()) : 1 / IrradianceProbe::maxDepth;
    }

    /// Interpolation cuts off the outer corner of a building that lies between two texels, which would show the probe
    /// the room inside. The corner stands out by at most twice what the middle does, so both come forward by that much.
    void coverBulge(std::size_t first, std::size_t second) {
        constexpr float maxOvershoot = 1.2f; // of the middle's nearness; a silhouette would otherwise hide its own face
        const float middle = nearnessBetween(first, second);
        const float bulge = 2 * middle - sampled_[first] - sampled_[second];
        for (const std::size_t texel : {first, second})
            raised_[texel] = std::max(raised_[texel], std::min(sampled_[texel] + bulge, middle * maxOvershoot));
    }

    const RayScene& scene_;
    Vec3 position_;
    Vec3 spacing_;
    std::size_t face_;
    std::array<float, IrradianceProbe::mapTexels> sampled_{};
    std::array<float, IrradianceProbe::mapTexels> raised_{};
};

} // namespace

// The bounds are cut into equal cells with a probe in the middle of each, so that none lies on the outer walls or the
// floor. One more layer all round lights those from outside.
Result<IrradianceGrid> layOutGrid(const Box& bounds, float spacing) {
    const Vec3 size = bounds.size();
    if (!(largest(size) > 0) || !std::isfinite(largest(size))) return fail("the bounds have no size");
    if (spacing <= 0) spacing = finestSpacing(size, LightingSettings::defaultProbes);
    const glm::dvec3 counts = probeCountsFor(size, spacing);
    if (!fitsIn(counts, IrradianceGrid::maxProbes)) {
        return fail("a spacing of ", spacing, " needs ", counts.x, " by ", counts.y, " by ", counts.z,
                    " probes, and the limits are ", IrradianceGrid::maxSide, " a side and ", IrradianceGrid::maxProbes,
                    " in all; use a spacing of at least ", finestSpacing(size, IrradianceGrid::maxProbes),
                    ", or smaller bounds");
    }
    IrradianceGrid grid{.counts = counts};
    grid.spacing = glm::max(size / Vec3{counts - 2.0}, spacing / 2);
    grid.origin = bounds.center() - grid.spacing * Vec3{counts - 1.0} / 2.f;
    grid.probes.resize(static_cast<std::size_t>(counts.x * counts.y * counts.z));
    return grid;
}

void placeProbe(IrradianceGrid& grid, std::size_t index, const RayScene& scene) {
    IrradianceProbe& probe = grid.probes[index];
    probe.offset = firstOffset;
    std::optional<std::array<std::int8_t, 3>> lastValid;
    for (int move = 0; move <= maxMoves; ++move) {
        const Vec3 position = grid.positionOf(index);
        const Survey survey = surveyFrom(position, grid.spacing, scene);
        if (!survey.isInside()) lastValid = probe.offset;

        const Vec3 offset = Vec3{probe.offset[0], probe.offset[1], probe.offset[2]} * IrradianceProbe::offsetStep;
        const glm::i8vec3 steps{glm::round(glm::clamp(offset + survey.wantedMove(), -maxProbeOffset, maxProbeOffset) /
                                           IrradianceProbe::offsetStep)};
        const std::array wanted{steps.x, steps.y, steps.z};
        if (std::exchange(probe.offset, wanted) == wanted) break;

        // In a narrow gap, backing away from one wall must not take it through the other.
        const Vec3 way = grid.positionOf(index) - position;
        if (lastValid && (way == Vec3{0} || scene.traceWalls(position, glm::normalize(way), 2 * glm::length(way))))
            break;
    }
    probe = lastValid ? IrradianceProbe{.valid = true, .offset = *lastValid} : IrradianceProbe{};
    for (std::size_t face = 0; probe.valid && face < probe.depth.size(); ++face)
        probe.depth[face] = DepthFace{scene, grid.positionOf(index), grid.spacing, face}.draw();
}

} // namespace orrery::lighting
