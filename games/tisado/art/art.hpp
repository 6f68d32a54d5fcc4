// All of Tisado's models and icons are made by this program. `./run art` writes them into assets/.
#pragma once

#include <art_program.hpp>

#include <orrery/assets/mesh_builder.hpp>

namespace tisado::art {

using ::art::lamp;
using ::art::Named;
using ::art::turned;

orrery::Model robot();

/// What stands on the pipe. Each has the pipe's skin at y = 0, and its axis below.
Named<orrery::Model> things();

Named<orrery::Model> space();

/// Its colours are in the vertices.
inline constexpr orrery::Material painted{.specular = 0.35f, .shininess = 40};

} // namespace tisado::art
