// All of Showroom's models and textures are made by this program. `./run art` writes them into assets/.
#pragma once

#include <art_program.hpp>
#include <showroom/rules/tuning.hpp>

#include <orrery/assets/mesh_builder.hpp>

namespace showroom::art {

using ::art::Named;
using ::art::paint;

orrery::Model car();
Named<orrery::Model> plaza();
Named<orrery::Model> statues();

inline orrery::Material metal(std::uint32_t color, float roughness) {
    return {.shading = orrery::Shading::physical, .color = orrery::rgb(color), .metallic = 1, .roughness = roughness};
}

inline orrery::Material enamel(std::uint32_t color, float roughness) {
    return {.shading = orrery::Shading::physical, .color = orrery::rgb(color), .roughness = roughness};
}

inline orrery::Material lamp(std::uint32_t color, float brightness) {
    return {.shading = orrery::Shading::unlit, .color = orrery::rgb(color) * brightness};
}

/// Its colours are in the vertices.
inline constexpr orrery::Material stone{.specular = 0.04f, .shininess = 12};

inline orrery::Quat turned(orrery::Vec3 axis, float degrees) {
    return orrery::exact::angleAxis(orrery::radians(degrees), axis);
}

/// A smooth curve through evenly spaced values, for t from 0 to 1: Catmull and Rom's.
template <class Value> Value curve(std::initializer_list<Value> values, float t) {
    const auto last = static_cast<int>(values.size()) - 1;
    const int span = std::min(static_cast<int>(t * static_cast<float>(last)), last - 1);
    const float f = t * static_cast<float>(last) - static_cast<float>(span);
    const auto at = [&](int i) { return values.begin()[std::clamp(span + i, 0, last)]; };
    return at(0) +
           0.5f * f *
               (at(1) - at(-1) +
                f * (2.f * at(-1) - 5.f * at(0) + 4.f * at(1) - at(2) + f * (3.f * (at(0) - at(1)) + at(2) - at(-1))));
}

} // namespace showroom::art
