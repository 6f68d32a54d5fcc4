#pragma once

#include <orrery/collision/shapes.hpp>
#include <orrery/core/function_ref.hpp>

namespace orrery {

/// Calls `line(from, to)` for each line of a wire drawing of the shape. A plane is drawn as a patch of grid.
void outline(const Shape& shape, FunctionRef<void(Vec3, Vec3)> line);

} // namespace orrery
