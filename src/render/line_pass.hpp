#pragma once

#include "instance_stream.hpp"

#include <orrery/render/frame.hpp>

namespace orrery {

/// Draws all of a frame's lines in one call, each as a ribbon that faces the screen: GL's own lines need be no wider
/// than a pixel.
class LinePass {
public:
    LinePass(const Gl& gl, GlObject program);

    void draw(const detail::DrawList& list);

private:
    const Gl& gl_;
    GlObject program_;
    GlObject vertexArray_;
    InstanceStream instances_;
};

} // namespace orrery
