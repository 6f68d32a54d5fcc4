#include "program.hpp"

#include "shader_log.hpp"

#include <algorithm>
#include <array>

namespace orrery {

EmbeddedFiles shaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

using Log = std::array<char, 1024>;

// In the order of the bits of `feature`.
constexpr std::array featureNames{"BLINN_PHONG",
                                  "PBR_SHADING",
                                  "COLOR_MAP",
                                  "MASKED",
                                  "REFLECTS",
                                  "SPHERE_MAP",
                                  "PROBE",
                                  "SKINNED",
                                  "MORPHED",
                                  "SKY",
                                  "SHADOWED",
                                  "LIGHTS",
                                  "G_BUFFER",
                                  "DEPTH_ONLY",
                                  "PLANAR_MIRROR",
                                  "BRIGHT_PASS",
                                  "UPSAMPLE",
                                  "SPRITES",
                                  "TILES",
                                  "EMITTED",
                                  "WITH_BLOOM",
                                  "WITH_FXAA",
                                  "TEXEL_FOR_PIXEL",
                                  "DECODE_SRGB",
                                  "ORRERY_TANGENTS",
                                  "ORRERY_SECOND_UVS",
                                  "ORRERY_POINTS",
                                  "ORRERY_LOD_FADE",
                                  "ORRERY_LOCAL_SHADOWS",
                                  "ORRERY_REFLECTION_PROBES",
                                  "ORRERY_BAKED_LIGHT",
                                  "ORRERY_AMBIENT_OCCLUSION",
                                  "ORRERY_HEIGHT_FOG",
                                  "ORRERY_COLOR_GRADING",
                                  "ORRERY_CASCADES"};

// In the order of `UniformBlock`.
constexpr std::array blockNames{"Scene",       "OrreryMaterial",   "OrrerySunShadows", "OrreryEnvironment",
                                "OrreryRooms", "OrreryBakedLight", "OrreryHeightFog"};

// Samplers that no one shader has together may share a unit.
constexpr auto samplerUnits = std::to_array<std::pair<const char*, Unit>>({
    {"colorTexture", Unit::color},
    {"shadowMap", Unit::shadow},
    {"spriteTexture", Unit::sprite},
    {"bloomTexture", Unit::bloom},
    {"sceneCopyTexture", Unit::sceneCopy},
    {"normalTexture", Unit::normal},
    {"emissiveTexture", Unit::emissive},
    {"metalRoughTexture", Unit::metalRough},
    {"gBufferNormal", Unit::gBufferNormal},
    {"gBufferDiffuse", Unit::gBufferDiffuse},
    {"gBufferMaterial", Unit::gBufferMaterial},
    {"skyCube", Unit::sky},
    {"probeCube", Unit::probe},
    {"sphereTexture", Unit::sphereMap},
    {"lightData", Unit::lights},
    {"lightTileLists", Unit::lightTiles},
    {"deformData", Unit::deform},
    {"morphData", Unit::morphs},
    {"depthTexture", Unit::depth},
    {"planarReflectionTexture", Unit::reflection},
    {"orreryShadowAtlas", Unit::shadowAtlas},
    {"orreryReflectionProbes", Unit::reflectionProbes},
    {"orreryIrradianceGrid", Unit::irradianceGrid},
    {"orreryOcclusion", Unit::occlusion},
    {"orreryRefracted", Unit::refracted},
    {"orreryColorTable", Unit::colorTable},
    {"orreryLayerMap0", Unit::layerMap0},
    {"orreryLayerMap1", Unit::layerMap1},
    {"orreryLayerMap2", Unit::layerMap2},
    {"orreryLayerMap3", Unit::layerMap3},
    {"orreryScratch0", Unit::scratch0},
    {"orreryScratch1", Unit::scratch1},
    {"orreryScratch2", Unit::scratch2},
});

constexpr const char* desktopPreamble = "#version 330 core\n";

// GLSL 3.30 allows no precision statement for a sampler, and AMD's drivers hold to that.
constexpr const char* embeddedPreamble = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp samplerCube;
precision highp sampler2DShadow;
precision highp sampler2DArray;
precision highp sampler2DArrayShadow;
precision highp sampler3D;
)";

constexpr std::string_view magenta = R"(
#ifdef SURFACE
void shade(inout Surface surface) { surface.color = vec4(0.0, 0.0, 0.0, 1.0); surface.emission = vec3(1.0, 0.0, 1.0); }
#else
vec3 effect(vec2 at) { return sceneColor(at) * vec3(1.0, 0.3, 1.0); }
#endif
)";

bool defines(std::string_view source, std::string_view function) {
    return source.find(concat(" ", function, "(")) != std::string_view::npos;
}

Result<> attachStage(const Gl& gl, GLuint program, GLenum stage, const std::string& body) {
    const std::string source = concat(gl.embedded ? embeddedPreamble : desktopPreamble,
                                      stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n", body);
    const char* start = source.c_str();
    const GLuint shader = gl.glCreateShader(stage);
    gl.glShaderSource(shader, 1, &start, nullptr);
    gl.glCompileShader(shader);
    GLint compiled = GL_FALSE;
    Log log{};
    gl.glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl.glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    gl.glAttachShader(program, shader);
    gl.glDeleteShader(shader); // it lives on with the program
    if (compiled == GL_FALSE) return fail(firstError(log.data()));
    return {};
}

} // namespace

void Program::use(const Gl& gl, std::initializer_list<ShaderInput> inputs) {
    ORRERY_ASSERT(inputs.size() <= maxInputs, "A shader has too many inputs");
    gl.glUseProgram(object_);
    const std::array setters{gl.glUniform1fv, gl.glUniform2fv, gl.glUniform3fv, gl.glUniform4fv};
    auto cached = cache_.begin();
    for (const ShaderInput& input : inputs) {
        const bool known = cached->name == input.name;
        if (!known) {
            std::array<char, ShortText::capacity + 1> path{}; // with room for a closing zero
            ShortText{"inputs.", input.name}.view().copy(path.data(), ShortText::capacity);
            *cached = {input.name, gl.glGetUniformLocation(object_, path.data())};
        }
        if (cached->location >= 0 && (!known || cached->value != input.value))
            setters[input.size - 1](cached->location, 1, &input.value.x);
        (cached++)->value = input.value;
    }
}

Programs::Programs(const Gl& gl, const Assets& assets, const RenderOptions& options)
    : gl_(gl),
      assets_(assets),
      files_{shaderFiles()},
      defines_(concat("#define SHADOW_TAPS ", options.shadowTaps, options.plainShading ? "\n#define PLAIN\n" : "\n")) {}

/// With each `#include "file"` filled in. A game's own source goes where "own" is included.
std::string Programs::sourceOf(std::string_view file, std::string_view own) const {
    if (file == "own") return concat("\n#line 1\n", own, "\n#line ", firstEngineLine, "\n");
    std::string_view rest;
    for (const EmbeddedFiles files : files_) {
        for (const EmbeddedFile& known : files) rest = known.path == file ? known.contents : rest;
    }
    ORRERY_ASSERT(!rest.empty() || file.find('/') != std::string_view::npos, "No shader of that name is built in");
    constexpr std::string_view directive = "#include \"";
    std::string source;
    for (std::size_t at = rest.find(directive); at != std::string_view::npos; at = rest.find(directive)) {
        source += rest.substr(0, at);
        rest.remove_prefix(at + directive.size());
        source += sourceOf(rest.substr(0, rest.find('"')), own);
        rest.remove_prefix(rest.find('"') + 1);
    }
    return source += rest;
}

Result<GlObject> Programs::compile(std::string_view file, Features features, std::string_view own,
                                   std::string_view more) const {
    std::string body = concat(defines_, more);
    for (std::size_t i = 0; i < featureNames.size(); ++i)
        body += (features >> i & 1) != 0 ? concat("#define ", featureNames[i], "\n") : "";
    for (const char* function : {"shade", "displace", "effect"})
        body += defines(own, function) ? concat("#define HAS_", function, "\n") : "";
    body += concat("#line ", firstEngineLine, "\n") + sourceOf("common.glsl", "") + sourceOf(file, own);

    GlObject program{gl_, GlObject::Kind::program};
    for (const GLenum stage : {GLenum{GL_VERTEX_SHADER}, GLenum{GL_FRAGMENT_SHADER}}) {
        if (const Result<> attached = attachStage(gl_, program, stage, body); !attached) return fail(attached.error());
    }
    constexpr std::array fedBack{"nextPlace", "nextMotion"};
    if (body.find(fedBack[0]) != std::string::npos)
        gl_.glTransformFeedbackVaryings(program, fedBack.size(), fedBack.data(), GL_INTERLEAVED_ATTRIBS);
    gl_.glLinkProgram(program);
    GLint linked = GL_FALSE;
    gl_.glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        Log log{};
        gl_.glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        return fail(firstError(log.data()));
    }

    gl_.glUseProgram(program);
    for (const auto& [name, unit] : samplerUnits)
        gl_.glUniform1i(gl_.glGetUniformLocation(program, name), static_cast<GLint>(unit));
    for (GLuint binding = 0; binding < blockNames.size(); ++binding) {
        const GLuint block = gl_.glGetUniformBlockIndex(program, blockNames[binding]);
        if (block != GL_INVALID_INDEX) gl_.glUniformBlockBinding(program, block, binding);
    }
    return program;
}

Result<GlObject> Programs::compileOwn(std::string_view file, Features features, std::uint32_t shader,
                                      std::string_view more) {
    const auto& own = assets_.shaders.entries()[shader];
    if (lastGood_.size() <= shader) lastGood_.resize(shader + 1);
    Result<GlObject> compiled = compile(file, features, own.asset.source, more);
    if (compiled) {
        lastGood_[shader] = own.asset.source;
        return compiled;
    }
    if (std::count(reported_.begin(), reported_.end(), own.revision) == 0) {
        reported_.push_back(own.revision);
        const std::string name = own.asset.file.empty() ? concat("the shader \"", own.name, "\"") : own.asset.file;
        problems_.push_back(placeError(compiled.error().message, name, own.asset.source));
    }
    if (!lastGood_[shader].empty()) compiled = compile(file, features, lastGood_[shader], more);
    return compiled ? std::move(compiled) : compile(file, features, magenta, more);
}

Program& Programs::get(std::string_view file, Features features, std::uint32_t shader, const ShaderDefines& more) {
    const auto* own = shader != detail::IdMap::none ? &assets_.shaders.entries()[shader] : nullptr;
    const std::uint64_t key = hashOf(Id::of(file), features, own != nullptr ? own->revision : 0, more.id);
    const auto place =
        std::partition_point(programs_.begin(), programs_.end(), [&](const auto& entry) { return entry.first < key; });
    if (place != programs_.end() && place->first == key) return place->second;

    Result<GlObject> compiled =
        own != nullptr ? compileOwn(file, features, shader, more.text) : compile(file, features, "", more.text);
    Program program;
    if (compiled) {
        program = Program{std::move(*compiled)};
    } else if (status_) {
        status_ = fail("the graphics driver cannot compile ", file, ": ", compiled.error().message);
    }
    return programs_.insert(place, {key, std::move(program)})->second;
}

bool Programs::isEffect(std::uint32_t shader) const {
    return defines(assets_.shaders.entries()[shader].asset.source, "effect");
}

void drawScreen(const Gl& gl, GLuint emptyVertexArray) {
    gl.glDisable(GL_CULL_FACE);
    gl.glBindVertexArray(emptyVertexArray);
    gl.glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace orrery
