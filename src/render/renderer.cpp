#include <orrery/render/renderer.hpp>

#include "views/render_view.hpp"
#include "views/view_set.hpp"

#include <orrery/core/log.hpp>

namespace orrery {

RenderOptions RenderOptions::of(Quality quality) {
    switch (quality) {
    case Quality::low:
        return {.samples = 1,
                .shadowMapSize = 512,
                .shadowTaps = 1,
                .probeSize = 64,
                .probeFacesPerFrame = 1,
                .bloomDivisor = 4,
                .plainShading = true,
                .shadowCascades = 1,
                .shadowAtlasSize = 1024,
                .occlusionSamples = 0,
                .blurSamples = 0,
                .reflectionProbeSize = 32,
                .maxDecals = 128,
                .refractionDivisor = 0,
                .lodPixels = 0.75f};
    case Quality::medium:
        return {.samples = 2,
                .shadowTaps = 4,
                .probeSize = 128,
                .probeFacesPerFrame = 2,
                .shadowCascades = 2,
                .occlusionSamples = 8,
                .blurSamples = 16,
                .reflectionProbeSize = 64,
                .maxDecals = 512,
                .refractionDivisor = 2,
                .lodPixels = 0.75f};
    default: return {};
    }
}

struct Renderer::State {
    State(const Gl& gl, const Assets& assets, const RenderOptions& options) : context(gl, assets, options) {}

    /// The usual frame has one view, the main camera's.
    Result<> drawScene(const Frame& frame) {
        const detail::DrawList& list = frame.list();
        if (list.makeViewSet != nullptr) {
            if (!viewSet) viewSet = list.makeViewSet();
            return viewSet->draw(context, frame.unitsPerPixel());
        }
        RenderView camera =
            cameraView(context, list.scene, context.mainTargets, context.picture, frame.unitsPerPixel());
        const Result<> done = context.runExtensions(RenderHook::beforeCameras, camera);
        return done ? drawView(context, camera) : done;
    }

    RenderContext context;
    std::unique_ptr<detail::ViewSet> viewSet; ///< made for the first frame that needs one
};

Result<Renderer> Renderer::create(const GlLoader& loader, const Assets& assets, const RenderOptions& options) {
    const Result<Gl> gl = Gl::load(loader);
    if (!gl) return fail(gl.error());
    if (options.debugMessages) gl->logMessages(loader);
    return Renderer{std::make_unique<State>(*gl, assets, options)};
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<> Renderer::render(const Frame& frame, const RenderTools& tools) {
    RenderContext& context = state_->context;
    Result<> done = context.beginFrame(frame.list(), tools);
    if (done) done = state_->drawScene(frame);
    if (done && !frame.canvasList().items.empty()) context.stats.drawCalls += context.canvas().draw(frame);
    context.countTime(RenderStage::canvas);

    if (const GLenum error = context.options.debugMessages ? context.gl.glGetError() : GL_NO_ERROR;
        error != GL_NO_ERROR)
        logWarning("GL error ", error);
    return done ? context.programs.status() : done;
}

void Renderer::prepare() {
    state_->context.prepare();
}

void Renderer::setScale(float scale) {
    state_->context.options.scale = scale;
}

void Renderer::copyToWindow() {
    // The picture is encoded already, and OpenGL 3.3 would do it again for some windows.
    const Gl& gl = state_->context.gl;
    if (!gl.embedded) gl.glDisable(srgbFramebuffers);
    copyPixels(gl, state_->context.picture.framebuffer, 0, state_->context.picture.size);
    if (!gl.embedded) gl.glEnable(srgbFramebuffers);
}

Image Renderer::readPicture() {
    return state_->context.picture.read(state_->context.gl);
}

void Renderer::finish() {
    state_->context.gl.glFinish();
}

void Renderer::abandon() {
    state_->context.gl.abandoned = true;
}

std::vector<std::string> Renderer::takeProblems() {
    return state_->context.programs.takeProblems();
}

const RenderStats& Renderer::stats() const {
    return state_->context.stats;
}

} // namespace orrery
