#include "line_pass.hpp"

namespace orrery {

LinePass::LinePass(const Gl& gl, GlObject program)
    : gl_(gl), program_(std::move(program)), vertexArray_(gl, GlObject::Kind::vertexArray), instances_(gl) {
    gl.glBindVertexArray(vertexArray_);
    InstanceStream::enableAttributes(gl);
}

void LinePass::draw(const detail::DrawList& list) {
    gl_.glEnable(GL_DEPTH_TEST);
    gl_.glDepthMask(GL_FALSE);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glEnable(GL_BLEND);
    gl_.glUseProgram(program_);
    gl_.glBindVertexArray(vertexArray_);
    instances_.upload<detail::DrawList::Line>(list.lines);
    instances_.startAt(0);
    gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(list.lines.size()));
}

} // namespace orrery
