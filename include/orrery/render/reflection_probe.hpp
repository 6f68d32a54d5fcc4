#pragma once

#include <orrery/core/bounds.hpp>

#include <cstdint>

namespace orrery {

/// A cube map of a room, which every shiny surface in the room reflects.
struct ReflectionProbe {
    Box box{};
};

} // namespace orrery
