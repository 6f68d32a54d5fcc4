#include "target.hpp"

#include <algorithm>
#include <array>

namespace orrery {

Target::Target(const Gl& gl, int samples)
    : gl_(gl),
      samples_(samples > 1 ? std::min(samples, gl.integer(GL_MAX_SAMPLES)) : 0),
      drawn_(gl, GlObject::Kind::framebuffer),
      resolved_(gl, GlObject::Kind::framebuffer) {}

GlObject Target::attach(GLenum attachment, GLenum format, int samples) const {
    GlObject buffer{gl_, GlObject::Kind::renderbuffer};
    gl_.glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl_.glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size_.x, size_.y);
    gl_.glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

Result<> Target::resize(Int2 size) {
    const int maxSide = gl_.integer(GL_MAX_RENDERBUFFER_SIZE);
    if (size.x > maxSide || size.y > maxSide) {
        return fail("the graphics driver cannot draw ", size.x, "x", size.y, " pixels: its limit is ", maxSide,
                    " a side");
    }
    size_ = size;
    if (samples_ > 0) {
        gl_.glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
        resolvedColor_ = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    }
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
    color_ = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples_);
    depth_ = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples_);
    if (gl_.glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return {};
    size_ = {0, 0};
    return fail("the graphics driver has no memory for a picture of ", size.x, "x", size.y, " pixels");
}

Result<> Target::begin(Int2 size) {
    if (size != size_) {
        if (Result<> resized = resize(size); !resized) return resized;
    }
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
    gl_.glViewport(0, 0, size.x, size.y);
    gl_.glDepthMask(GL_TRUE);
    gl_.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return {};
}

void Target::copy(GLuint from, GLuint to) const {
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl_.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl_.glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Target::end() const {
    if (samples_ > 0) copy(drawn_, resolved_);
    if (gl_.glInvalidateFramebuffer == nullptr) return;
    constexpr std::array<GLenum, 2> spent{GL_DEPTH_ATTACHMENT, GL_COLOR_ATTACHMENT0};
    gl_.glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, samples_ > 0 ? 2 : 1, spent.data());
}

void Target::copyToWindow() const {
    copy(finished(), 0);
}

Image Target::read() const {
    ORRERY_ASSERT(size_.x > 0, "Renderer::readPicture: nothing has been rendered");
    Image image{size_};
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, finished());
    gl_.glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    for (int y = 0; y < size_.y / 2; ++y) { // GL's rows go upwards
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size_.x, &image.at(0, size_.y - 1 - y));
    }
    return image;
}

} // namespace orrery
