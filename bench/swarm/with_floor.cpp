// The floor: a loop that does this one workload and nothing else. Arrays for each number, culling first, one draw call.
#include "desktop_gl.hpp"

#include <orrery/assets/mesh_builder.hpp>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <algorithm>

namespace bench {

using namespace orrery;

namespace {

constexpr const char* vertexShader = R"(#version 330 compatibility
    layout(location = 6) in vec4 place; // and heading
    layout(location = 7) in vec4 paint;
    void main() {
        float c = cos(place.w), s = sin(place.w);
        mat3 turn = mat3(c, 0, -s, 0, 1, 0, s, 0, c);
        gl_Position = gl_ProjectionMatrix * vec4(turn * gl_Vertex.xyz + place.xyz, 1);
        gl_FrontColor = paint * (0.3 + 0.6 * max(dot(turn * gl_Normal, vec3(0.5, 0.8, 0.35)), 0));
    })";

class FloorSwarm final : public SwarmProgram {
public:
    explicit FloorSwarm(const std::vector<Cube>& cubes) : visible_(cubes.size()), instances_(cubes.size()) {
        for (const Cube& cube : cubes) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                position_[axis].push_back(cube.position[static_cast<int>(axis)]);
                step_[axis].push_back(cube.step[static_cast<int>(axis)]);
            }
            heading_.push_back(cube.heading);
            material_.push_back(static_cast<std::uint8_t>(cube.material));
        }
        setUpGl();
    }

    void frame() override {
        const std::size_t n = heading_.size();
        for (std::size_t axis = 0; axis < 3; ++axis) {
            std::transform(position_[axis].begin(), position_[axis].end(), step_[axis].begin(), position_[axis].begin(),
                           std::plus{});
        }
        for (float& heading : heading_) heading += turnPerFrame;

        // The camera is at the origin, so the frustum is symmetric: two planes serve for four.
        const Frustum frustum = Frustum::of(projection_);
        const Vec4 side = frustum.planes[1];
        const Vec4 top = frustum.planes[3];
        const float* x = position_[0].data();
        const float* y = position_[1].data();
        const float* z = position_[2].data();
        int* visible = visible_.data();
        for (std::size_t i = 0; i < n; ++i) {
            visible[i] =
                std::min(side.x * std::abs(x[i]) + side.z * z[i], top.y * std::abs(y[i]) + top.z * z[i]) > -0.87f ? 1
                                                                                                                  : 0;
        }
        std::size_t count = 0;
        for (std::size_t i = 0; i < n; ++i) {
            const int seen = visible[i];
            visible[count] = static_cast<int>(i);
            count += static_cast<std::size_t>(seen);
        }
        draw(count);
    }

    Image picture() override { return DesktopGl::readPicture(); }

private:
    struct Instance {
        Vec4 place;
        Color paint;
    };

    void setUpGl() {
        const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &vertexShader, nullptr);
        glCompileShader(shader);
        const GLuint program = glCreateProgram();
        glAttachShader(program, shader);
        glLinkProgram(program);
        glUseProgram(program);
        glMatrixMode(GL_PROJECTION);
        glLoadMatrixf(&projection_[0].x);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);

        Mesh cube = MeshBuilder{}.box({1, 1, 1}).mesh();
        cube.flatten();
        std::array<GLuint, 2> buffers{};
        glGenBuffers(2, buffers.data());
        const auto offset = [](std::size_t bytes) {
            return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
        };
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, 36 * sizeof(Vertex), cube.vertices.data(), GL_STATIC_DRAW);
        glVertexPointer(3, GL_FLOAT, sizeof(Vertex), nullptr);
        glNormalPointer(GL_FLOAT, sizeof(Vertex), offset(sizeof(Vec3)));
        glEnableClientState(GL_VERTEX_ARRAY);
        glEnableClientState(GL_NORMAL_ARRAY);

        glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(instances_.size() * sizeof(Instance)), nullptr,
                     GL_DYNAMIC_DRAW);
        for (const GLuint i : {0u, 1u}) {
            glVertexAttribPointer(6 + i, 4, GL_FLOAT, GL_FALSE, sizeof(Instance), offset(i * sizeof(Vec4)));
            glVertexAttribDivisor(6 + i, 1);
            glEnableVertexAttribArray(6 + i);
        }
    }

    /// The first `count` of `visible_` are the numbers of the cubes to draw.
    void draw(std::size_t count) {
        for (std::size_t v = 0; v < count; ++v) {
            const auto i = static_cast<std::size_t>(visible_[v]);
            instances_[v] = {{position_[0][i], position_[1][i], position_[2][i], heading_[i]},
                             cubeColors[material_[i]]};
        }
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(count * sizeof(Instance)), instances_.data());
        glDrawArraysInstanced(GL_TRIANGLES, 0, 36, static_cast<GLsizei>(count));
        glFinish();
    }

    DesktopGl gl_;
    Mat4 projection_ = swarmCamera.projection(float{pictureSize.x} / pictureSize.y);
    std::array<std::vector<float>, 3> position_;
    std::array<std::vector<float>, 3> step_;
    std::vector<float> heading_;
    std::vector<std::uint8_t> material_;
    std::vector<int> visible_;
    std::vector<Instance> instances_;
};

} // namespace

MadeSwarm floorSwarm(const std::vector<Cube>& cubes) {
    return std::unique_ptr<SwarmProgram>{std::make_unique<FloorSwarm>(cubes)};
}

} // namespace bench
