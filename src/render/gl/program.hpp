#pragma once

#include "gl.hpp"

#include <array>
#include <initializer_list>

namespace orrery {

/// Where a program finds each uniform block. A block is found by its name; see program.cpp.
enum class UniformBlock : GLuint { scene, material, sunShadows, environment, rooms, bakedLight, heightFog };

/// What a shader is compiled with. Each is a `#define`, which program.cpp names: `colorMap` is COLOR_MAP.
using Features = std::uint64_t;
namespace feature {
constexpr Features bit(int number) {
    return Features{1} << number;
}

// clang-format off
inline constexpr Features
    blinnPhong = bit(0), pbr = bit(1), colorMap = bit(2), masked = bit(3), reflects = bit(4), sphereMap = bit(5),
    probe = bit(6), skinned = bit(7), morphed = bit(8), sky = bit(9), shadowed = bit(10), lights = bit(11),
    gBuffer = bit(12), depthOnly = bit(13), planarMirror = bit(14),
    // Each of these belongs to one shader.
    brightPass = bit(15), upsample = bit(16), sprites = bit(17), tiles = bit(18), emitted = bit(19),
    bloom = bit(20), fxaa = bit(21), texelForPixel = bit(22), decodeSrgb = bit(23),
    // Of a mesh.
    tangents = bit(24), secondUvs = bit(25), points = bit(26), lodFade = bit(27),
    // Of a view, from its extensions.
    localShadows = bit(28), reflectionProbes = bit(29), bakedLight = bit(30), ambientOcclusion = bit(31),
    heightFog = bit(32), colorGrading = bit(33), cascades = bit(34);
// clang-format on

inline constexpr Features ofMesh = skinned | morphed | tangents | secondUvs | points | lodFade;
inline constexpr Features ofDirectLight = shadowed | cascades | lights | localShadows;
inline constexpr Features ofIndirectLight = reflectionProbes | bakedLight | ambientOcclusion;
} // namespace feature

/// More lines to come before a shader, for what only it or only one material defines. The text need last only as long
/// as the call that it is given to.
struct ShaderDefines {
    constexpr ShaderDefines() = default;
    constexpr explicit ShaderDefines(std::string_view lines) : text(lines), id(Id::of(lines)) {}

    std::string_view text;
    Id id;
};

/// A value for one member of the uniform struct `inputs`, which a shader declares beside its code. The member is a
/// float, or a vector of as many.
struct ShaderInput {
    ShaderInput(const char* member, Vec4 values, std::size_t count = 4) : name(member), value(values), size(count) {}
    ShaderInput(const char* member, Vec3 values) : ShaderInput(member, {values, 0}, 3) {}
    ShaderInput(const char* member, Vec2 values) : ShaderInput(member, {values, 0, 0}, 2) {}
    ShaderInput(const char* member, Color color) : ShaderInput(member, Vec4{color.r, color.g, color.b, color.a}) {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    ShaderInput(const char* member, Number number) : ShaderInput(member, Vec4{static_cast<float>(number)}, 1) {}

    const char* name; ///< a literal
    Vec4 value;
    std::size_t size;
};

class Program {
public:
    Program() = default;
    explicit Program(GlObject object) : object_(std::move(object)) {}

    /// Makes it current, and sets inputs by name. One that this variant does not use, or that has not changed, costs no
    /// GL call.
    void use(const Gl& gl, std::initializer_list<ShaderInput> inputs = {});

private:
    static constexpr std::size_t maxInputs = 16;

    struct CachedInput {
        const char* name = nullptr;
        GLint location = -1;
        Vec4 value{0};
    };

    GlObject object_;
    std::array<CachedInput, maxInputs> cache_{}; ///< in the order of the last call, which the next most often repeats
};

/// Compiles each variant of the files in shaders/ once, when it is first asked for.
class Programs {
public:
    Programs(const Gl& gl, const Assets& assets, const RenderOptions& options);

    /// `shader` is the position of a game's own on its shelf. Where that does not compile, there is a problem to
    /// take, and the program has the last source that did, or else draws magenta. Where the engine's own does not,
    /// `status` fails, and the program is 0. It is good until the next call.
    Program& get(std::string_view file, Features features = 0, std::uint32_t shader = detail::IdMap::none,
                 const ShaderDefines& more = {});

    /// Adds the shaders of an extension, which are those of one folder in shaders/. Until then, an `#include` of one
    /// of them is empty.
    void addFiles(EmbeddedFiles files) { files_.push_back(files); }

    /// Has each program compiled again when it is next asked for.
    void forget() { programs_.clear(); }

    /// Whether a game's own shader is for a lens or an effect, and not for a material.
    bool isEffect(std::uint32_t shader) const;

    const Result<>& status() const { return status_; }
    std::vector<std::string> takeProblems() { return std::exchange(problems_, {}); }

private:
    Result<GlObject> compile(std::string_view file, Features features, std::string_view own,
                             std::string_view more) const;
    Result<GlObject> compileOwn(std::string_view file, Features features, std::uint32_t shader, std::string_view more);
    std::string sourceOf(std::string_view file, std::string_view own) const;

    const Gl& gl_;
    const Assets& assets_;
    std::vector<EmbeddedFiles> files_;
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
