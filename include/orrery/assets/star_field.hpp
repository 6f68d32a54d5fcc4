#pragma once

#include <orrery/assets/model.hpp>

namespace orrery {

/// Stars on the unit sphere, each about two pixels across. Unlike those of a `Sky` they need no large picture to be
/// sharp. Draw it around the camera, scaled to lie beyond all else.
Model starField(int count, std::uint64_t seed = 0);

} // namespace orrery
