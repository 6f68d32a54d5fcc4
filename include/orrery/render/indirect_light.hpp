#pragma once

#include <orrery/core/id.hpp>
#include <orrery/core/transform.hpp>

namespace orrery {

struct AmbientOcclusion {
    float radius = 1;
    float strength = 1;
};

struct BakedLight {
    Id grid{};
};

} // namespace orrery
