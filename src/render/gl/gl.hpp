// OpenGL, as a table of functions that belongs to one context. Nothing links against a GL library.
#pragma once

#include <orrery/render/renderer.hpp>

#include <GLES3/gl3.h>

#include <utility>

// All that the engine calls, but for glInvalidateFramebuffer. Each is in both OpenGL ES 3.0 and OpenGL 3.3.
// clang-format off
#define ORRERY_GL_FUNCTIONS(X) \
    X(glActiveTexture) X(glAttachShader) X(glBindBuffer) X(glBindBufferBase) X(glBindFramebuffer) \
    X(glBindRenderbuffer) X(glBindTexture) X(glBindVertexArray) X(glBlendFuncSeparate) X(glBlitFramebuffer) \
    X(glBufferData) X(glBufferSubData) X(glCheckFramebufferStatus) X(glClear) X(glCompileShader) X(glCreateProgram) \
    X(glCreateShader) X(glDeleteBuffers) X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteRenderbuffers) \
    X(glDeleteShader) X(glDeleteTextures) X(glDeleteVertexArrays) X(glDepthFunc) X(glDepthMask) X(glDisable) \
    X(glDrawArrays) X(glDrawArraysInstanced) X(glDrawBuffers) X(glDrawElementsInstanced) X(glEnable) \
    X(glEnableVertexAttribArray) X(glFinish) X(glFramebufferRenderbuffer) X(glFramebufferTexture2D) X(glFrontFace) \
    X(glGenBuffers) X(glGenFramebuffers) X(glGenRenderbuffers) X(glGenTextures) X(glGenVertexArrays) \
    X(glGenerateMipmap) X(glGetError) X(glGetIntegerv) X(glGetProgramInfoLog) X(glGetProgramiv) \
    X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString) X(glGetUniformBlockIndex) X(glGetUniformLocation) \
    X(glLinkProgram) X(glPixelStorei) X(glReadBuffer) X(glReadPixels) X(glRenderbufferStorageMultisample) \
    X(glShaderSource) X(glTexImage2D) X(glTexParameteri) X(glTexSubImage2D) X(glUniform1i) X(glUniform4fv) \
    X(glUniformBlockBinding) X(glUseProgram) X(glVertexAttribDivisor) X(glVertexAttribPointer) X(glViewport) \
    X(glBeginTransformFeedback) X(glBindSampler) X(glDeleteSamplers) X(glEndTransformFeedback) X(glGenSamplers) \
    X(glGetStringi) X(glSamplerParameteri) X(glTransformFeedbackVaryings) X(glClearBufferfv) X(glScissor) \
    X(glUniform1fv) X(glUniform2fv) X(glUniform3fv) X(glTexImage3D) X(glTexSubImage3D) \
    X(glFramebufferTextureLayer) X(glCompressedTexImage2D) X(glBindBufferRange) \
    X(glCullFace)
// clang-format on

namespace orrery {

/// OpenGL 3.3 encodes what is drawn into an sRGB target only with this on. OpenGL ES always does.
inline constexpr GLenum srgbFramebuffers = 0x8db9;

struct Gl {
#define ORRERY_DECLARE(name) decltype(&::name) name = nullptr; // NOLINT(bugprone-macro-parentheses): it is a name
    ORRERY_GL_FUNCTIONS(ORRERY_DECLARE)
    ORRERY_DECLARE(glInvalidateFramebuffer) ///< null on OpenGL 3.3
#undef ORRERY_DECLARE

    bool embedded = true; ///< OpenGL ES
    bool software = false;
    bool abandoned = false; ///< objects are forgotten, not deleted

    /// The driver's limits. They are read once, since a context that has been lost answers 0 to every query, and a
    /// browser may lose it between any two calls.
    struct Limits {
        int textureSide = 0;
        int cubeMapSide = 0;
        int renderbufferSide = 0;
        int samples = 0;
    };
    Limits limits;

    /// Fails if the context is lost, so each side in `limits` is at least 1.
    static Result<Gl> load(const GlLoader& loader);

    bool has(std::string_view extension) const;

    /// Has the driver's messages logged, where it can give them.
    void logMessages(const GlLoader& loader) const;

    void set(GLenum capability, bool on) const { (on ? glEnable : glDisable)(capability); }
};

/// Owns one GL object. The `Gl` must outlive it.
class GlObject {
public:
    enum class Kind { buffer, framebuffer, program, renderbuffer, sampler, texture, vertexArray };

    GlObject() = default;
    GlObject(const Gl& gl, Kind kind);
    GlObject(GlObject&& other) noexcept { *this = std::move(other); }
    GlObject& operator=(GlObject&& other) noexcept;
    ~GlObject();

    operator GLuint() const { return name_; }

private:
    const Gl* gl_ = nullptr;
    Kind kind_ = Kind::buffer;
    GLuint name_ = 0;
};

/// Where each kind of texture is bound. A sampler in a shader is found by its name; see program.cpp. OpenGL ES 3.0
/// guarantees 32 units, of which one stage of one program can use 16.
enum class Unit : GLuint { // NOLINT(readability-enum-initial-value): the aliases
    color,
    shadow,
    sprite,
    normal,
    emissive,
    metalRough,
    sky,
    probe,
    sphereMap,
    lights,
    lightTiles,
    deform,
    morphs,
    depth,
    reflection,
    shadowAtlas,
    reflectionProbes,
    irradianceGrid,
    occlusion,
    refracted,
    colorTable,
    layerMap0,
    layerMap1,
    layerMap2,
    layerMap3,

    // For an extension's own passes, which leave nothing bound here.
    scratch0,
    scratch1,
    scratch2,

    // Full-screen passes borrow the units that only models and the canvas use.
    bloom = sprite,
    sceneCopy = sprite,
    gBufferNormal = normal,
    gBufferDiffuse = emissive,
    gBufferMaterial = metalRough,
};

/// Leaves unit 0 active, as all else expects.
void bindTexture(const Gl& gl, Unit unit, GLuint texture, GLenum target = GL_TEXTURE_2D);

/// Makes a 2D texture with no storage yet, and leaves it bound.
GlObject makeTexture(const Gl& gl, GLint minFilter, GLint wrap);

/// Points an attribute at floats in the bound array buffer.
void pointAttribute(const Gl& gl, GLuint location, GLint floats, std::size_t stride, std::size_t offset);

} // namespace orrery
