#pragma once

#include <orrery/assets/gltf.hpp>

#include <string>
#include <utility>
#include <vector>

namespace art {

template <class Asset> using Named = std::vector<std::pair<std::string, Asset>>;

/// Each game's art program defines this: what goes in its assets/, by path.
Named<orrery::Bytes> files();

/// White shapes, side by side. Each gives the distance to its edge, below 0 inside, for points from -1 to 1 with y up.
orrery::Image icons(const std::vector<float (*)(orrery::Vec2)>& shapes);

inline orrery::Material metal(std::uint32_t color, float roughness) {
    return {.shading = orrery::Shading::physical, .color = orrery::rgb(color), .metallic = 1, .roughness = roughness};
}

inline orrery::Material enamel(std::uint32_t color, float roughness) {
    return {.shading = orrery::Shading::physical, .color = orrery::rgb(color), .roughness = roughness};
}

inline orrery::Material lamp(std::uint32_t color, float brightness) {
    return {.shading = orrery::Shading::unlit, .color = orrery::rgb(color) * brightness};
}

inline orrery::Quat turned(orrery::Vec3 axis, float degrees) {
    return orrery::exact::angleAxis(orrery::radians(degrees), axis);
}

} // namespace art
