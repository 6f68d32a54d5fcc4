#pragma once

#include "buffer.hpp"

#include <orrery/core/bounds.hpp>

#include <cstdint>

namespace orrery::collision {

struct CurvePlace {
    std::uint32_t key;
    std::uint32_t number; ///< of a box
};

/// Puts `places` in the order in which a Hilbert curve visits the centres of their boxes, so that any run of them is a
/// compact group. The curve is made finer wherever boxes crowd, so a far outlier does no harm.
void sortAlongHilbertCurve(std::span<CurvePlace> places, std::span<const Box> boxes, Buffer<CurvePlace>& spare);

} // namespace orrery::collision
