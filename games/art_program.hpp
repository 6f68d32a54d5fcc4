#pragma once

#include <orrery/assets/gltf.hpp>

#include <string>
#include <utility>
#include <vector>

namespace art {

template <class Asset> using Named = std::vector<std::pair<std::string, Asset>>;

/// Each game's art program defines this: what goes in its assets/, by path.
Named<orrery::Bytes> files();

/// `colorAt` takes a point from (0, 0) to (1, 1).
template <class Function> orrery::Image paint(int side, Function colorAt) {
    orrery::Image image{{side, side}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            image.at(x, y) = orrery::Pixel::of(colorAt((orrery::Vec2{x, y} + 0.5f) / static_cast<float>(side)));
    }
    return image;
}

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
