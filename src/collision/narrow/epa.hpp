#pragma once

#include "separation.hpp"

namespace orrery::collision {

/// The depth of two cores that meet. Neither is a plane.
Separation epa(const Convex& a, const Convex& b);

} // namespace orrery::collision
