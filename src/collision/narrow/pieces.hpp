#pragma once

#include "../shapes/convex.hpp"

#include <orrery/core/function_ref.hpp>

namespace orrery::collision {

/// A convex piece of each of two shapes: a triangle of a mesh, and the whole of anything else.
struct Pieces {
    Convex a;
    Convex b;
    std::uint32_t triangle = 0; ///< of the second shape if it is a mesh, or else of the first
};

/// Offers the pieces that may meet while `a`, grown by `margin`, makes `motion`, which may be zero. `found` returns the
/// fraction of the motion that is still of interest, or a negative number to stop. A shape that is not usable has none.
void eachPieces(const Shape& a, double margin, DVec3 motion, const Shape& b, FunctionRef<double(const Pieces&)> found);

} // namespace orrery::collision
