// The layout of a probe's maps. The octahedral one is from Cigolle et al., "A Survey of Efficient Representations for
// Independent Unit Vectors", 2014. Both kinds have texels on their very edges, so they filter without a seam and need
// no border, and the six axes, which most walls face, each have a texel of their own.
#include <orrery/assets/irradiance_grid.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

constexpr int probeMapMiddle = IrradianceProbe::mapSide / 2;

// RGB9_E5 has three mantissas and one exponent: the OpenGL ES 3.0 specification, section 3.8.3.2.
constexpr int sharedMantissaBits = 9;
constexpr int sharedExponentBias = 15;
constexpr std::uint32_t maxSharedMantissa = (1u << sharedMantissaBits) - 1;
constexpr float maxSharedValue = 65408;
constexpr float minSharedScale = 0x1p-16f; ///< the least exponent's

Int2 fromMapMiddle(std::size_t texel) {
    const auto number = static_cast<int>(texel);
    return Int2{number % IrradianceProbe::mapSide, number / IrradianceProbe::mapSide} - probeMapMiddle;
}

} // namespace

glm::ivec3 IrradianceProbe::normalOf(std::size_t texel) {
    const Int2 at = fromMapMiddle(texel);
    const int height = probeMapMiddle - std::abs(at.x) - std::abs(at.y);
    const Int2 across = height >= 0 ? at : (probeMapMiddle - glm::abs(Int2{at.y, at.x})) * glm::sign(at);
    return {across.x, height, across.y};
}

Vec3 IrradianceProbe::directionOf(std::size_t face, std::size_t texel) {
    const Vec2 at = Vec2{fromMapMiddle(texel)} / float{probeMapMiddle};
    const auto axis = static_cast<int>(face / 2);
    Vec3 direction{face % 2 == 0 ? 1.f : -1.f};
    direction[(axis + 1) % 3] = at.x;
    direction[(axis + 2) % 3] = at.y;
    return direction;
}

Color IrradianceProbe::lightAt(std::size_t texel) const {
    const std::uint32_t bits = light[texel];
    const auto exponent = static_cast<int>(bits >> 3 * sharedMantissaBits);
    const float step = std::ldexp(1.f, exponent - sharedExponentBias - sharedMantissaBits);
    const auto channel = [&](int i) { return static_cast<float>(bits >> i * sharedMantissaBits & maxSharedMantissa); };
    return {channel(0) * step, channel(1) * step, channel(2) * step, static_cast<float>(skyVisibility[texel]) / 255};
}

void IrradianceProbe::setLight(std::size_t texel, Color color) {
    const auto within = [](float value, float most) { return value > 0 ? std::min(value, most) : 0; }; // NaN too
    const Vec3 value{within(color.r, maxSharedValue), within(color.g, maxSharedValue), within(color.b, maxSharedValue)};
    int exponent = 0;
    std::frexp(std::max(largest(value), minSharedScale), &exponent);
    const glm::uvec3 mantissas =
        glm::min(glm::uvec3{value * std::ldexp(1.f, sharedMantissaBits - exponent) + 0.5f}, maxSharedMantissa);
    light[texel] = mantissas.x | mantissas.y << sharedMantissaBits | mantissas.z << 2 * sharedMantissaBits |
                   static_cast<std::uint32_t>(exponent + sharedExponentBias) << 3 * sharedMantissaBits;
    skyVisibility[texel] = static_cast<std::uint8_t>(std::lround(within(color.a, 1) * 255));
}

bool IrradianceGrid::contains(glm::ivec3 place) const {
    return glm::clamp(place, glm::ivec3{0}, counts - 1) == place;
}

std::size_t IrradianceGrid::indexOf(glm::ivec3 place) const {
    const int index = place.x + counts.x * (place.y + counts.y * place.z);
    return static_cast<std::size_t>(index);
}

glm::ivec3 IrradianceGrid::placeOf(std::size_t index) const {
    const auto number = static_cast<int>(index);
    return {number % counts.x, number / counts.x % counts.y, number / (counts.x * counts.y)};
}

Vec3 IrradianceGrid::positionOf(std::size_t index) const {
    const auto [x, y, z] = probes[index].offset;
    return origin + (Vec3{placeOf(index)} + Vec3{x, y, z} * IrradianceProbe::offsetStep) * spacing;
}

} // namespace orrery
