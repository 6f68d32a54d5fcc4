#include "material_block.hpp"

#include <orrery/core/exact.hpp>

#include <algorithm>

namespace orrery {
namespace {

float saturated(float value) {
    return std::clamp(value, 0.f, 1.f);
}

Vec3 channelsOf(Color color) {
    return glm::max(Vec3{color.r, color.g, color.b}, 0.f);
}

/// The coefficient of the Beer-Lambert law.
Vec3 absorptionOf(const TransmissionLayer& glass) {
    constexpr float darkest = 1e-6f; // black has no logarithm
    if (!(glass.attenuationDistance > 0)) return Vec3{0};
    return -glm::log(glm::clamp(channelsOf(glass.attenuationColor), darkest, 1.f)) / glass.attenuationDistance;
}

} // namespace

MaterialBlock MaterialBlock::of(const Material& m) {
    // An ior of 0 gives a reflectance of 1, which glTF uses for specular-glossiness materials.
    const float amplitude = (m.ior - 1) / (std::max(m.ior, 0.f) + 1);
    const IridescenceLayer& film = m.iridescence;
    MaterialBlock block{
        .dielectric = {channelsOf(m.dielectric.color) * (amplitude * amplitude), saturated(m.dielectric.strength)},
        .sheen = {channelsOf(m.sheen.color), m.sheen.roughness},
        .iridescence = {saturated(film.strength), std::max(film.ior, 1.f), film.minNanometres, film.maxNanometres},
        .absorption = absorptionOf(m.transmission),
        .ior = std::max(m.ior, 1.f),
        .anisotropyDirection = {exact::cos(m.anisotropy.rotation), exact::sin(m.anisotropy.rotation)},
        .anisotropy = saturated(m.anisotropy.strength),
        .occlusionStrength = saturated(m.occlusionStrength),
        .clearcoat = saturated(m.clearcoat.strength),
        .clearcoatRoughness = saturated(m.clearcoat.roughness),
        .clearcoatNormalScale = m.clearcoat.normalScale,
        .transmission = saturated(m.transmission.strength),
        .thickness = Vec4{m.transmission.thickness},
    };
    for (std::size_t map = 0; map < materialMapCount; ++map) {
        const TexturePlacement& placement = m.placements.all[map];
        const float cosine = exact::cos(placement.rotation);
        const float sine = exact::sin(placement.rotation);
        block.placements[2 * map] = {Vec2{cosine, sine} * placement.scale, Vec2{-sine, cosine} * placement.scale};
        block.placements[2 * map + 1] = {placement.offset, 0, 0};
    }
    return block;
}

} // namespace orrery
