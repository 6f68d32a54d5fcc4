// The passes of each kind of view, in order. A new pass is one function and one row in pass_lists.cpp.
#pragma once

#include "../views/render_view.hpp"

namespace orrery {

std::span<const RenderPass> cameraPasses();
std::span<const RenderPass> reflectionPasses();
std::span<const RenderPass> probePasses();

} // namespace orrery
