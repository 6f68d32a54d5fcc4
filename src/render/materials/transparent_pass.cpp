#include "transparent_pass.hpp"

namespace orrery {

Result<> drawTransparent(RenderContext& context, RenderView& view) {
    context.models.drawTransparent(*view.queue, view.features);
    return {};
}

} // namespace orrery
