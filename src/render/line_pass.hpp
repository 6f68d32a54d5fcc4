#pragma once

#include "instance_stream.hpp"
#include "program.hpp"

#include <orrery/render/frame.hpp>

namespace orrery {

/// Draws all of a frame's lines in one call, each as a ribbon that faces the screen: GL's own lines need be no wider
/// than a pixel.
class LinePass {
public:
    LinePass(const Gl& gl, Programs& programs);

    /// Returns the number of draw calls.
    int draw(const detail::DrawList& list);

private:
    const Gl& gl_;
    Programs& programs_;
    GlObject vertexArray_;
    InstanceStream instances_;
};

} // namespace orrery
