#include "scene_target.hpp"

namespace orrery {

SceneTarget::SceneTarget(const Gl& gl, LightFormat format, int samples, bool deferred)
    : gl_(gl),
      format_(format),
      samples_(samples > 1 && !deferred ? std::min(samples, gl.limits.samples) : 0),
      deferred_(deferred) {}

Result<> SceneTarget::resize(Int2 size) {
    if (Result<> resized = light_.resize(gl_, size, format_); !resized) return resized;
    copy_ = {};
    depth_ = makeTargetTexture(gl_, size, depthFormat, GL_NEAREST);
    withDepth_ = makeFramebuffer(gl_, {light_.texture}, depth_);
    if (deferred_) {
        diffuse_ = makeTargetTexture(gl_, size, {GL_SRGB8_ALPHA8}, GL_NEAREST);
        normal_ = makeTargetTexture(gl_, size, {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}, GL_NEAREST);
        material_ = makeTargetTexture(gl_, size, {GL_RGBA8}, GL_NEAREST);
        gBuffer_ = makeFramebuffer(gl_, {light_.texture, diffuse_, normal_, material_}, depth_);
    } else if (samples_ > 0) {
        multisampled_ = makeFramebuffer(gl_, {0}, 0);
        sampleBuffers_ = {attachRenderbuffer(gl_, GL_COLOR_ATTACHMENT0, format_.internal, size, samples_),
                          attachRenderbuffer(gl_, GL_DEPTH_ATTACHMENT, depthFormat.internal, size, samples_)};
    }
    Result<> complete = checkComplete(gl_, size);
    if (complete) return {};
    light_.size = {0, 0};
    if (std::exchange(samples_, 0) == 0) return complete;
    gl_.glGetError(); // not every GPU can multisample a float target
    return resize(size);
}

Result<> SceneTarget::begin(Int2 size) {
    if (Result<> resized = size != light_.size ? resize(size) : Result<>{}; !resized) return resized;
    bindLightAndDepth();
    if (deferred_) gl_.glBindFramebuffer(GL_FRAMEBUFFER, gBuffer_);
    gl_.glDepthMask(GL_TRUE);
    gl_.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return {};
}

void SceneTarget::bindLightOnly() const {
    light_.bind(gl_);
}

void SceneTarget::bindLightAndDepth() const {
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, samples_ > 0 ? multisampled_ : withDepth_);
    gl_.glViewport(0, 0, light_.size.x, light_.size.y);
}

void SceneTarget::bindCopy() {
    if (copy_ == 0) {
        copiedLight_ = makeTargetTexture(gl_, size(), format_);
        copiedDepth_ = makeTargetTexture(gl_, size(), depthFormat, GL_NEAREST);
        copy_ = makeFramebuffer(gl_, {copiedLight_}, copiedDepth_);
    }
    copyPixels(gl_, samples_ > 0 ? multisampled_ : withDepth_, copy_, size(),
               GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    bindLightAndDepth();
    bindTexture(gl_, Unit::sceneCopy, copiedLight_);
    bindTexture(gl_, Unit::depth, copiedDepth_);
}

void SceneTarget::unbindCopy() const {
    bindTexture(gl_, Unit::sceneCopy, 0);
    bindTexture(gl_, Unit::depth, 0);
}

Result<> SceneTarget::bindRefracted(int divisor) {
    const Int2 reduced = glm::max(size() / divisor, 1);
    if (Result<> resized = refracted_.resize(gl_, reduced, format_); !resized) return resized;
    if (samples_ > 0) copyPixels(gl_, multisampled_, withDepth_, size());
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, light_.framebuffer);
    gl_.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, refracted_.framebuffer);
    gl_.glBlitFramebuffer(0, 0, size().x, size().y, 0, 0, reduced.x, reduced.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    bindLightAndDepth();
    gl_.glBindTexture(GL_TEXTURE_2D, refracted_.texture);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl_.glGenerateMipmap(GL_TEXTURE_2D);
    gl_.glBindTexture(GL_TEXTURE_2D, 0);
    bindTexture(gl_, Unit::refracted, refracted_.texture);
    return {};
}

void SceneTarget::resolve(bool withDepth) const {
    if (samples_ > 0)
        copyPixels(gl_, multisampled_, withDepth_, light_.size,
                   GL_COLOR_BUFFER_BIT | (withDepth ? GL_DEPTH_BUFFER_BIT : 0));
    if (gl_.glInvalidateFramebuffer == nullptr || (samples_ == 0 && withDepth)) return;
    constexpr std::array<GLenum, 2> spent{GL_DEPTH_ATTACHMENT, GL_COLOR_ATTACHMENT0};
    gl_.glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, samples_ > 0 ? 2 : 1, spent.data());
}

void SceneTarget::bindGBuffer(bool bound) const {
    bindTexture(gl_, Unit::gBufferDiffuse, bound ? diffuse_ : 0u);
    bindTexture(gl_, Unit::gBufferNormal, bound ? normal_ : 0u);
    bindTexture(gl_, Unit::gBufferMaterial, bound ? material_ : 0u);
    bindTexture(gl_, Unit::depth, bound ? depth_ : 0u);
}

} // namespace orrery
