#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>
#include <orrery/core/transform.hpp>

namespace orrery {

struct ProjectedDecal {
    Transform transform{};
};

} // namespace orrery
