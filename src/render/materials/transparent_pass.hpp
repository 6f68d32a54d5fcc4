#pragma once

#include "../views/render_view.hpp"

namespace orrery {

/// Draws a view's glass and its blended and additive models, over the opaque scene and the sky.
Result<> drawTransparent(RenderContext& context, RenderView& view);

} // namespace orrery
