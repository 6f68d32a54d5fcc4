#pragma once

#include <orrery/core/id.hpp>

namespace orrery {

/// Has `Frame::draw(world)` draw a model at the entity's `Transform`. It is not hashed, so art cannot change a run.
struct Renderable {
    Id model{};    ///< an asset's name, or one of the built-in "cube", "sphere" and "quad"
    Id material{}; ///< replaces the model's own materials when it is set

    static constexpr bool forShow = true;
};

} // namespace orrery
