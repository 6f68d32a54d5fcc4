#pragma once

#include "../views/render_view.hpp"

namespace orrery {

Result<> drawTransparent(RenderContext& context, RenderView& view);

} // namespace orrery
