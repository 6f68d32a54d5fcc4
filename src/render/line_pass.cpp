#include "line_pass.hpp"

namespace orrery {

LinePass::LinePass(const Gl& gl, Programs& programs)
    : gl_(gl), programs_(programs), vertexArray_(gl, GlObject::Kind::vertexArray), instances_(gl) {
    gl.glBindVertexArray(vertexArray_);
    InstanceStream::enableAttributes(gl);
}

int LinePass::draw(const detail::DrawList& list) {
    if (list.lines.empty()) return 0;
    gl_.glEnable(GL_DEPTH_TEST);
    gl_.glDepthMask(GL_FALSE);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glEnable(GL_BLEND);
    programs_.get("line.glsl").use(gl_);
    gl_.glBindVertexArray(vertexArray_);
    instances_.upload<detail::DrawList::Line>(list.lines);
    instances_.startAt(0);
    gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(list.lines.size()));
    return 1;
}

} // namespace orrery
