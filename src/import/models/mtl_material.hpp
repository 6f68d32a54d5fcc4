#pragma once

#include "classic_material.hpp"

#include <orrery/core/function_ref.hpp>

#include <tiny_obj_loader.h>

namespace orrery {

/// `in` is from a library that `checkedMtl` has prepared. `find` gives null for a texture that is not there.
ClassicMaterial classicOfMtl(Conversion& conversion, const tinyobj::material_t& in,
                             FunctionRef<const Texture*(const std::string& reference)> find);

} // namespace orrery
