#include "probe_capture.hpp"

#include "../passes/pass_lists.hpp"
#include "ggx_levels.hpp"
#include "gpu_sky.hpp"

#include <algorithm>
#include <bit>

namespace orrery {

EmbeddedFiles probeShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

Camera cameraOfFace(int face, Vec3 position, const Camera& like) {
    // A face's first row is its top, and a framebuffer's is its bottom. So the camera's top is the face's bottom.
    const Vec3 ahead = Sky::directionOf(static_cast<std::size_t>(face), {0.5f, 0.5f});
    return Camera{.position = position,
                  .target = position + ahead * std::max(1.f, largest(glm::abs(position))),
                  .top = Sky::directionOf(static_cast<std::size_t>(face), {0.5f, 1}),
                  .fovDegrees = 90,
                  .nearDistance = like.nearDistance,
                  .farDistance = like.farDistance};
}

} // namespace

ProbeCapture::ProbeCapture(RenderContext& context, const Settings& settings)
    : settings_(settings), lastLevel_(lastGgxLevel(settings.side)) {
    const Gl& gl = context.gl;
    context.programs.addFiles(probeShaderFiles());
    context.programs.addFiles(ggxShaderFiles());
    const int side = settings.supersampled ? 2 * settings.side : settings.side;
    cube_ = makeCube(context, side, static_cast<int>(std::bit_width(static_cast<unsigned>(side))) - 1);
    filterFramebuffer_ = makeFramebuffer(gl, {0}, 0);
    target_.size = Int2{side};
    target_.framebuffer = makeFramebuffer(gl, {0}, 0);
    depth_ = attachRenderbuffer(gl, GL_DEPTH_ATTACHMENT, depthFormat.internal, target_.size, 0);
}

GlObject ProbeCapture::makeCube(const RenderContext& context, int side, int lastLevel) {
    const Gl& gl = context.gl;
    GlObject cube = makeCubeMap(gl, lastLevel);
    for (int level = 0; level <= lastLevel; ++level) {
        for (GLenum face = 0; face < 6; ++face)
            gl.glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, static_cast<GLint>(context.format.internal),
                            side >> level, side >> level, 0, context.format.channels, context.format.type, nullptr);
    }
    gl.glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
    return cube;
}

Result<> ProbeCapture::drawFaces(RenderContext& context, const RenderView& camera, Vec3 position, int first,
                                 int count) {
    constexpr float probeLodBias = 1.5f; // what reflects a probe is curved, and shows it smaller
    const Gl& gl = context.gl;
    const detail::DrawList::Scene& scene = *camera.scene;
    for (int i = first; i < first + count; ++i) {
        target_.bind(gl);
        gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                  GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(i % 6), cube_, 0);
        if (Result<> complete = checkComplete(gl, target_.size); !complete) return complete;

        const Camera eye = cameraOfFace(i % 6, position, scene.camera);
        RenderView face{.passes = probePasses(), .scene = &scene, .block = camera.block, .viewpoint = {}};
        face.block.lookFrom(eye, 1, target_.size, scene.fog);
        face.viewpoint = viewpointOf(context, eye, face.block, scene.layers);
        face.viewpoint.kind = Viewpoint::Kind::probe;
        face.viewpoint.lodErrorPerDepth *= probeLodBias;
        face.features = camera.features;
        face.output = &target_;
        if (Result<> drawn = drawView(context, face); !drawn) return drawn;
        ++context.stats.probeFaces;
    }
    gl.glBindTexture(GL_TEXTURE_CUBE_MAP, cube_);
    gl.glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    gl.glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
    return {};
}

Result<> ProbeCapture::prefilter(RenderContext& context, int level, int texels, int face, FunctionRef<void()> attach) {
    const Gl& gl = context.gl;
    gl.glBindFramebuffer(GL_FRAMEBUFFER, filterFramebuffer_);
    attach();
    if (Result<> complete = checkComplete(gl, Int2{texels}); !complete) return complete;
    gl.glViewport(0, 0, texels, texels);
    gl.glDisable(GL_DEPTH_TEST);
    gl.glDisable(GL_BLEND);

    // A narrow lobe covers few texels of the source, and there are many more of its own.
    constexpr int minSamples = 8;
    const int beforeLast = lastLevel_ - level;
    const bool convolved = level > 0 && beforeLast < convolvedLevels;
    const int samples = convolved ? std::max(settings_.samples >> beforeLast, minSamples) : 1;
    const auto along = [&](Vec2 at) { return Sky::directionOf(static_cast<std::size_t>(face), at); };
    const Vec3 axis = along({0.5f, 0.5f});
    bindTexture(gl, Unit::scratch0, cube_, GL_TEXTURE_CUBE_MAP);
    context.programs
        .get("probe/prefilter.glsl", 0, detail::IdMap::none,
             ShaderDefines{settings_.octahedral ? "#define OCTAHEDRAL\n" : ""})
        .use(gl, {{"alpha", convolved ? ggxAlphaOf(beforeLast) : 0},
                  {"samples", samples},
                  {"level", settings_.supersampled ? level + 1 : level},
                  {"sourceSide", target_.size.x},
                  {"texels", texels},
                  {"axis", axis},
                  {"toRight", glm::round(along({1, 0.5f}) - along({0, 0.5f}))},
                  {"toBottom", glm::round(along({0.5f, 1}) - along({0.5f, 0}))}});
    context.drawFullScreen();
    bindTexture(gl, Unit::scratch0, 0, GL_TEXTURE_CUBE_MAP);
    return {};
}

} // namespace orrery
