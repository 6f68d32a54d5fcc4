// All of Showroom's models and textures are made by this program. `./run art` writes them into assets/.
#pragma once

#include <art_program.hpp>
#include <showroom/rules/tuning.hpp>

#include <orrery/assets/mesh_builder.hpp>
#include <orrery/core/spline.hpp>

namespace showroom::art {

using ::art::enamel;
using ::art::lamp;
using ::art::metal;
using ::art::Named;
using ::art::turned;

orrery::Model car();
Named<orrery::Model> plaza();
Named<orrery::Model> statues();

/// Its colours are in the vertices.
inline constexpr orrery::Material stone{.specular = 0.04f, .shininess = 12};

template <class Value> Value curve(std::initializer_list<Value> values, float t) {
    return orrery::catmullRom(values, t);
}

} // namespace showroom::art
