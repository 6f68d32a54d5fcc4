/// Shapes around the vertices of a mesh. Each holds every point, and fails where there is none or one is not finite.
/// `Hull::around` is the tightest fit of all.
#pragma once

#include <orrery/collision/shapes.hpp>

namespace orrery {

Result<Box> fitBox(std::span<const Vec3> points);

/// The smallest one.
Result<Sphere> fitSphere(std::span<const Vec3> points);

/// The smallest of the axis-aligned box and those that lie flat on a face of the points' hull, along an edge of it.
Result<OrientedBox> fitOrientedBox(std::span<const Vec3> points);

} // namespace orrery
