#include "gl.hpp"

namespace orrery {

Result<Gl> Gl::load(const GlLoader& loader) {
    Gl gl;
    const char* missing = nullptr;
    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(loader(name));
        if (function == nullptr) missing = name;
    };
#define ORRERY_FIND(name) find(gl.name, #name);
    ORRERY_GL_FUNCTIONS(ORRERY_FIND)
#undef ORRERY_FIND
    if (missing != nullptr)
        return fail("the graphics driver lacks ", missing, "; OpenGL ES 3.0 or OpenGL 3.3 is needed");

    const auto* version = reinterpret_cast<const char*>(gl.glGetString(GL_VERSION));
    if (version == nullptr) return fail("there is no current OpenGL context");
    gl.embedded = std::string_view{version}.starts_with("OpenGL ES");
    if (gl.embedded) find(gl.glInvalidateFramebuffer, "glInvalidateFramebuffer");
    return gl;
}

bool drawsInSoftware(const GlLoader& loader) {
    const auto getString = reinterpret_cast<decltype(&glGetString)>(loader("glGetString"));
    const auto* name = getString != nullptr ? reinterpret_cast<const char*>(getString(GL_RENDERER)) : nullptr;
    const auto is = [&](const char* kind) { return std::string_view{name}.find(kind) != std::string_view::npos; };
    return name != nullptr && (is("llvmpipe") || is("softpipe") || is("SwiftShader"));
}

int Gl::integer(GLenum name) const {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

GlObject::GlObject(const Gl& gl, Kind kind) : gl_(&gl), kind_(kind) {
    switch (kind) {
    case Kind::buffer: gl.glGenBuffers(1, &name_); break;
    case Kind::framebuffer: gl.glGenFramebuffers(1, &name_); break;
    case Kind::program: name_ = gl.glCreateProgram(); break;
    case Kind::renderbuffer: gl.glGenRenderbuffers(1, &name_); break;
    case Kind::texture: gl.glGenTextures(1, &name_); break;
    case Kind::vertexArray: gl.glGenVertexArrays(1, &name_); break;
    }
}

GlObject& GlObject::operator=(GlObject&& other) noexcept {
    std::swap(gl_, other.gl_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
}

GlObject::~GlObject() {
    if (name_ == 0 || gl_->abandoned) return;
    switch (kind_) {
    case Kind::buffer: gl_->glDeleteBuffers(1, &name_); break;
    case Kind::framebuffer: gl_->glDeleteFramebuffers(1, &name_); break;
    case Kind::program: gl_->glDeleteProgram(name_); break;
    case Kind::renderbuffer: gl_->glDeleteRenderbuffers(1, &name_); break;
    case Kind::texture: gl_->glDeleteTextures(1, &name_); break;
    case Kind::vertexArray: gl_->glDeleteVertexArrays(1, &name_); break;
    }
}

GlObject makeTexture(const Gl& gl, GLint minFilter, GLint wrap) {
    GlObject texture{gl, GlObject::Kind::texture};
    gl.glBindTexture(GL_TEXTURE_2D, texture);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minFilter);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

void pointAttribute(const Gl& gl, GLuint location, GLint floats, std::size_t stride, std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer
    const auto* pointer = reinterpret_cast<const void*>(offset);
    gl.glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride), pointer);
}

} // namespace orrery
