#include "program.hpp"

#include <algorithm>
#include <array>

namespace orrery {

EmbeddedFiles shaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

using Log = std::array<char, 1024>;

std::string_view sourceOf(std::string_view file) {
    const Result<ByteSpan> source = readFile(shaderFiles(), file);
    ORRERY_ASSERT(source, "No shader of that name is built in");
    return asText(*source);
}

Result<> attachStage(const Gl& gl, GLuint program, GLenum stage, std::string_view file, std::string_view defines) {
    const std::array<std::string_view, 6> pieces{gl.embedded ? "#version 300 es\n" : "#version 330 core\n",
                                                 stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
                                                 defines,
                                                 sourceOf("common.glsl"),
                                                 "\n#line 1\n",
                                                 sourceOf(file)};
    std::array<const char*, pieces.size()> starts{};
    std::array<GLint, pieces.size()> lengths{};
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        starts[i] = pieces[i].data();
        lengths[i] = static_cast<GLint>(pieces[i].size());
    }

    const GLuint shader = gl.glCreateShader(stage);
    gl.glShaderSource(shader, pieces.size(), starts.data(), lengths.data());
    gl.glCompileShader(shader);
    GLint compiled = GL_FALSE;
    Log log{};
    gl.glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl.glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    gl.glAttachShader(program, shader);
    gl.glDeleteShader(shader); // it lives on with the program
    if (compiled == GL_FALSE) return fail("the graphics driver cannot compile ", file, ": ", log.data());
    return {};
}

} // namespace

Result<GlObject> makeProgram(const Gl& gl, std::string_view file, std::string_view defines) {
    GlObject program{gl, GlObject::Kind::program};
    for (const GLenum stage : {GLenum{GL_VERTEX_SHADER}, GLenum{GL_FRAGMENT_SHADER}}) {
        if (const Result<> attached = attachStage(gl, program, stage, file, defines); !attached)
            return fail(attached.error());
    }
    gl.glLinkProgram(program);
    GLint linked = GL_FALSE;
    gl.glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        Log log{};
        gl.glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        return fail("the graphics driver cannot link ", file, ": ", log.data());
    }

    gl.glUseProgram(program);
    gl.glUniform1i(gl.glGetUniformLocation(program, "colorTexture"), colorTextureUnit);
    gl.glUniform1i(gl.glGetUniformLocation(program, "shadowMap"), shadowTextureUnit);
    gl.glUniform1i(gl.glGetUniformLocation(program, "spriteTexture"), spriteTextureUnit);
    const GLuint block = gl.glGetUniformBlockIndex(program, "Scene");
    if (block != GL_INVALID_INDEX) gl.glUniformBlockBinding(program, block, sceneBlockBinding);
    return program;
}

} // namespace orrery
