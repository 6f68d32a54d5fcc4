#include "shadow_pass.hpp"

#include "program.hpp"

#include <algorithm>

namespace orrery {

ShadowPass::ShadowPass(const Gl& gl, int size)
    : gl_(gl), size_(std::clamp(size, 0, gl.integer(GL_MAX_TEXTURE_SIZE))), instances_(gl) {}

Result<> ShadowPass::create() {
    gl_.glActiveTexture(GL_TEXTURE0 + shadowTextureUnit);
    map_ = makeTexture(gl_, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size_, size_, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
                     nullptr);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl_.glActiveTexture(GL_TEXTURE0 + colorTextureUnit);

    framebuffer_ = {gl_, GlObject::Kind::framebuffer};
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map_, 0);
    const GLenum noColor = GL_NONE;
    gl_.glDrawBuffers(1, &noColor);
    gl_.glReadBuffer(noColor);
    if (gl_.glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return fail("the graphics driver has no memory for a shadow map of ", size_, " pixels a side");
    }

    Result<GlObject> program = makeProgram(gl_, "shadow.glsl");
    if (!program) return fail(program.error());
    program_ = std::move(*program);
    return {};
}

Result<int> ShadowPass::draw(const DrawQueue& casters, const GpuAssets& assets) {
    if (program_ == 0) {
        if (const Result<> created = create(); !created) return fail(created.error());
    }
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.glViewport(0, 0, size_, size_);
    gl_.glDepthMask(GL_TRUE);
    gl_.glClear(GL_DEPTH_BUFFER_BIT);
    gl_.glEnable(GL_DEPTH_TEST);
    gl_.glDisable(GL_CULL_FACE); // so that a single face casts a shadow from either side
    gl_.glDisable(GL_BLEND);
    gl_.glUseProgram(program_);

    instances_.upload(casters.instances());
    for (const Batch& batch : casters.batches()) drawBatch(gl_, assets, instances_, batch);
    return static_cast<int>(casters.batches().size());
}

} // namespace orrery
