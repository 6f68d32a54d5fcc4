// The least that shows a lit cube: a window the size of a game's, one shader and one draw call.
#include <SDL.h>

#include <GLES3/gl3.h>

#include <utility>

namespace {

constexpr const char* vertexShader = R"(#version 300 es
    out vec3 place;
    void main() {
        vec3 corner = vec3((ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID) & 1) - 0.5; // a cube, as a strip of 14
        place = mat3(0.8, -0.24, 0.55, 0, 0.92, 0.4, -0.6, -0.32, 0.73) * corner - vec3(0, 0, 5);
        gl_Position = vec4(place.xy * vec2(0.97, 1.73), -place.z - 0.2, -place.z);
    })";

constexpr const char* fragmentShader = R"(#version 300 es
    precision highp float;
    in vec3 place;
    out vec4 color;
    void main() {
        vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
        color = vec4(vec3(0.3 + 0.6 * max(dot(normal, vec3(0.5, 0.8, 0.35)), 0.0)), 1);
    })";

} // namespace

int main() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return 1;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window* window = SDL_CreateWindow("cube", 0, 0, 1280, 720, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) return 1;

    const GLuint program = glCreateProgram();
    for (const auto& [kind, source] :
         {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertexShader}, {GL_FRAGMENT_SHADER, fragmentShader}}) {
        const GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
    if (glGetError() != GL_NO_ERROR) return 1;
    SDL_GL_SwapWindow(window);

    for (SDL_Event event; SDL_WaitEvent(&event) != 0 && event.type != SDL_QUIT;) {
    }
    SDL_Quit();
}
