#pragma once

#include "gl.hpp"

namespace orrery {

/// The picture that a frame is drawn into. It is the same with a window and without.
class Target {
public:
    Target(const Gl& gl, int samples);

    /// Binds it at `size`, and clears it.
    Result<> begin(Int2 size);

    /// Averages the samples, and tells the GPU that it need not keep them, or the depth.
    void end() const;

    void copyToWindow() const;
    Image read() const;

private:
    Result<> resize(Int2 size);
    GlObject attach(GLenum attachment, GLenum format, int samples) const;
    void copy(GLuint from, GLuint to) const;
    GLuint finished() const { return samples_ > 0 ? resolved_ : drawn_; }

    const Gl& gl_;
    int samples_;
    Int2 size_{0};
    GlObject drawn_;
    GlObject color_;
    GlObject depth_;
    GlObject resolved_;
    GlObject resolvedColor_;
};

} // namespace orrery
