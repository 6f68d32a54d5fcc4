#pragma once

#include "gl.hpp"

#include <span>

namespace orrery {

/// Where every program finds the `Scene` block of shaders/common.glsl.
inline constexpr GLuint sceneBlockBinding = 0;

/// What a shader is compiled with. Each is a `#define` of the same name in capitals, so `normalMap` is NORMAL_MAP.
namespace feature {
enum : std::uint32_t {
    // clang-format off
    blinnPhong = 1 << 0, physical = 1 << 1, colorMap = 1 << 2, normalMap = 1 << 3, emissiveMap = 1 << 4,
    metalRoughMap = 1 << 5, masked = 1 << 6, reflects = 1 << 7, sphereMap = 1 << 8, probe = 1 << 9,
    skinned = 1 << 10, morphed = 1 << 11, sky = 1 << 12, shadowed = 1 << 13, lights = 1 << 14,
    gBuffer = 1 << 15, depthOnly = 1 << 16, first = 1 << 17, second = 1 << 18, third = 1 << 19,
    // clang-format on
};
}

/// Every program has at most one uniform of its own, besides samplers: the array `vec4 inputs[]`.
struct Program {
    GlObject object;
    GLint inputs = -1;

    void use(const Gl& gl, std::span<const Vec4> values = {}) const;
};

/// Compiles each variant of the files in shaders/ once, when it is first asked for.
class Programs {
public:
    Programs(const Gl& gl, const Assets& assets, const RenderOptions& options);

    /// `shader` is the position of a game's own on its shelf. Where that does not compile, there is a problem to
    /// take, and the program has the last source that did, or else draws magenta. Where the engine's own does not,
    /// `status` fails, and the program is 0. It is good until the next call.
    const Program& get(std::string_view file, std::uint32_t features = 0, std::uint32_t shader = detail::IdMap::none);

    /// Whether a game's own shader is for a lens or an effect, and not for a material.
    bool isEffect(std::uint32_t shader) const;

    const Result<>& status() const { return status_; }
    std::vector<std::string> takeProblems() { return std::exchange(problems_, {}); }

private:
    Result<GlObject> compile(std::string_view file, std::uint32_t features, std::string_view own) const;
    Result<GlObject> compileOwn(std::string_view file, std::uint32_t features, std::uint32_t shader);

    const Gl& gl_;
    const Assets& assets_;
    std::string defines_;                                     ///< that every program has
    std::vector<std::pair<std::uint64_t, Program>> programs_; ///< sorted
    std::vector<std::string> lastGood_;                       ///< by position on the shelf
    std::vector<std::uint32_t> reported_;                     ///< revisions
    std::vector<std::string> problems_;
    Result<> status_;
};

/// Draws one triangle over the whole target, with the program in use.
void drawScreen(const Gl& gl, GLuint emptyVertexArray);

} // namespace orrery
