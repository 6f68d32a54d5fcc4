#include <orrery/render/renderer.hpp>

#include "bloom_pass.hpp"
#include "canvas_pass.hpp"
#include "collector.hpp"
#include "finish_pass.hpp"
#include "light_cells.hpp"
#include "line_pass.hpp"
#include "model_pass.hpp"
#include "particle_pass.hpp"
#include "probe_map.hpp"
#include "scene_block.hpp"
#include "shadow_map.hpp"

#include <orrery/core/log.hpp>

#include <chrono>
#include <optional>

namespace orrery {

using detail::DrawList;

RenderOptions RenderOptions::of(Quality quality) {
    switch (quality) {
    case Quality::low:
        return {.samples = 1,
                .shadowMapSize = 512,
                .shadowTaps = 1,
                .probeSize = 64,
                .probeFacesPerFrame = 1,
                .bloomDivisor = 4,
                .plainShading = true};
    case Quality::medium: return {.samples = 2, .shadowTaps = 4, .probeSize = 128, .probeFacesPerFrame = 2};
    default: return {};
    }
}

/// Everything on the GPU, and the order in which a frame goes through it.
class Renderer::Passes { // NOLINT(clang-analyzer-optin.performance.Padding): there is one, in the order of its making
public:
    Passes(const Gl& functions, const Assets& assets, const RenderOptions& options)
        : gl(functions),
          assets_(assets),
          options_(options),
          format_(LightFormat::choose(gl, options.floatTargets)),
          catalog_(assets, options.grainPixels > 0),
          collector_(catalog_, options.workers),
          gpuAssets_(gl),
          programs_(gl, assets, options),
          sceneBuffer_(gl, GlObject::Kind::buffer),
          noVertices_(gl, GlObject::Kind::vertexArray),
          scene_(gl, format_, options.samples, options.deferred),
          shadows_(gl, options.shadowMapSize),
          probe_(gl, format_, options.probeSize, options.probeFacesPerFrame),
          lights_(gl),
          models_(gl, catalog_, gpuAssets_, programs_),
          particles_(gl, assets, programs_),
          lines_(gl, programs_),
          bloom_(gl, programs_, format_, options.bloomDivisor),
          finish_(gl, assets, programs_, options.deferred && options.samples > 1) {
        // State that no pass changes. Shaders multiply opacity in, and the picture stays opaque.
        gl.glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        gl.glDepthFunc(GL_LEQUAL);
        gl.glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    }

    std::vector<std::string> takeProblems() { return programs_.takeProblems(); }

    Result<> render(const Frame& frame, const RenderTools& tools) {
        const DrawList& list = frame.list();
        tools_ = tools;
        stats = {};
        Result<> done = picture.resize(gl, list.pixels, {GL_RGBA8});
        if (done) done = takeIn(list);
        if (!done) return done;

        const Int2 pixels = glm::max(Int2{glm::round(Vec2{list.pixels} * options_.scale)}, 1);
        SceneBlock block = SceneBlock::of(frame, pixels, sky_, has(feature::shadowed) ? shadows_.size() : 0);
        block.lightScale = format_.scale;
        block.probeLevels = std::log2(static_cast<float>(probe_.size()));

        lap(std::nullopt);
        done = drawShadows(list, block);
        lap(0);
        if (done) done = drawProbe(list, block);
        lap(1);
        if (done) done = scene_.begin(pixels);
        if (done) drawScene(list, block);
        if (done) done = drawPicture(frame, pixels);

        if (const GLenum error = options_.debugMessages ? gl.glGetError() : GL_NO_ERROR; error != GL_NO_ERROR)
            logWarning("GL error ", error);
        return done ? programs_.status() : done;
    }

    void prepare() {
        if (std::exchange(prepared_, true)) return;
        models_.prepare(features_ | feature::lights);
        if (options_.deferred) programs_.get("deferred.glsl", (features_ & feature::shadowed) | feature::lights);
        particles_.prepare();
        programs_.get("line.glsl");
        bloom_.prepare();
        finish_.prepare();
        for (std::uint32_t shader = 0; shader < assets_.shaders.entries().size(); ++shader) {
            if (programs_.isEffect(shader)) programs_.get("lens.glsl", 0, shader);
        }
        canvas().prepare(catalog_);
    }

    void setScale(float scale) { options_.scale = scale; }

    Gl gl;
    Target picture;
    RenderStats stats;

private:
    bool has(std::uint32_t wanted) const { return (features_ & wanted) != 0; }
    Frustum frustumOf(const Mat4& worldToClip) const { return tools_.culling ? Frustum::of(worldToClip) : Frustum{}; }

    CanvasPass& canvas() { return canvas_ ? *canvas_ : canvas_.emplace(gl, assets_, programs_); }

    Viewpoint viewpointOf(const Camera& camera, const SceneBlock& block) const {
        Viewpoint viewpoint{frustumOf(block.worldToClip), depthPlane(camera)};
        const float pixel = 2 * block.viewport.y / block.viewport.w;
        (camera.orthographicHeight > 0 ? viewpoint.grain : viewpoint.grainPerDepth) = options_.grainPixels * pixel;
        return viewpoint;
    }

    /// Ends the timing of a pass of `RenderStats::passNames`.
    void lap(std::optional<std::size_t> pass) {
        if (!tools_.timePasses) return;
        gl.glFinish();
        const auto now = std::chrono::steady_clock::now();
        if (pass) stats.passMilliseconds[*pass] = std::chrono::duration<float, std::milli>{now - lapStart_}.count();
        lapStart_ = now;
    }

    void prepareSky(Id name) {
        skies_.resize(assets_.skies.entries().size());
        for (std::size_t i = 0; i < skies_.size(); ++i) {
            const auto& entry = assets_.skies.entries()[i];
            if (skies_[i].revision != entry.revision) skies_[i] = GpuSky::of(gl, entry.asset, entry.revision);
        }
        const std::uint32_t position = assets_.skies.position(name);
        if (name && position == detail::IdMap::none) catalog_.reportMissing("sky", name);
        sky_ = position != detail::IdMap::none ? &skies_[position] : nullptr;
        if (sky_ != nullptr) bindTexture(gl, Unit::sky, sky_->cube, GL_TEXTURE_CUBE_MAP);
    }

    Result<> takeIn(const DrawList& list) {
        const Result<bool> changed = catalog_.refresh();
        if (!changed) return fail(changed.error());
        if (*changed) gpuAssets_.refresh(catalog_);
        gpuAssets_.update(catalog_, tools_.wireframe);
        models_.setFilters(tools_);
        prepareSky(list.scene.sky);

        // Once there has been a light, the shaders keep the code for them, so that one coming or going compiles
        // nothing.
        const std::uint32_t before = features_;
        features_ &= feature::lights;
        if (!list.lights.empty()) features_ |= feature::lights;
        if (list.scene.sun.shadowDistance > 0 && shadows_.size() > 0) features_ |= feature::shadowed;
        if (sky_ != nullptr) features_ |= feature::sky;
        if (list.scene.probe) features_ |= feature::probe;
        if (!*changed && features_ == before) return {};

        prepared_ = false;
        models_.prepare(features_);
        if (options_.deferred) models_.prepare(features_ | feature::gBuffer);
        if (has(feature::shadowed)) models_.prepare(feature::depthOnly);
        return programs_.status();
    }

    void useBlock(const SceneBlock& block) {
        gl.glBindBufferBase(GL_UNIFORM_BUFFER, sceneBlockBinding, sceneBuffer_);
        gl.glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_DYNAMIC_DRAW);
    }

    const DrawQueue& collect(const DrawList& list, const Viewpoint& viewpoint) {
        const DrawQueue& queue = collector_.collect(list, viewpoint);
        models_.upload(queue);
        stats.drawCalls += static_cast<int>(queue.batches().size());
        for (const Batch& batch : queue.batches())
            stats.triangles += batch.instances * catalog_.meshes()[batch.state.mesh].data->triangles();
        return queue;
    }

    Result<> drawShadows(const DrawList& list, const SceneBlock& block) {
        if (!has(feature::shadowed)) return {};
        if (Result<> begun = shadows_.begin(); !begun) return begun;
        useBlock(block);
        Viewpoint sun{.frustum = frustumOf(block.worldToShadow),
                      .shadowCastersOnly = true,
                      .grain = options_.grainPixels * block.shadowTexel.y};
        sun.frustum.planes[Frustum::nearPlane] = Vec4{0}; // a caster can be any distance towards the sun
        models_.drawOpaque(collect(list, sun), feature::depthOnly);
        return {};
    }

    /// Where the opaque things have left a gap.
    void drawSky() {
        gl.glEnable(GL_DEPTH_TEST);
        gl.glDepthMask(GL_FALSE);
        gl.glDisable(GL_BLEND);
        programs_.get("sky.glsl", features_ & feature::sky).use(gl);
        drawScreen(gl, noVertices_);
        ++stats.drawCalls;
    }

    Result<> drawProbe(const DrawList& list, SceneBlock block) {
        stats.probeFaces = probe_.facesDue(has(feature::probe));
        for (int face = 0; face < stats.probeFaces; ++face) {
            const Result<Camera> camera =
                probe_.beginFace(list.scene.probe.value_or(Probe{}).position, list.scene.camera);
            if (!camera) return fail(camera.error());
            block.lookFrom(*camera, 1, Int2{probe_.size()}, list.scene.fog);
            useBlock(block);
            if (has(feature::lights)) lights_.build(list.lights, block.worldToClip);
            Viewpoint viewpoint = viewpointOf(*camera, block);
            viewpoint.reflectedOnly = true;
            viewpoint.grainPerDepth *= 1.5f; // what reflects it is curved, and shows it smaller
            const DrawQueue& seen = collect(list, viewpoint);
            models_.drawOpaque(seen, features_);
            drawSky();
            models_.drawSeeThrough(seen, features_);
        }
        if (stats.probeFaces > 0) probe_.finish();
        return {};
    }

    void lightGBuffer() {
        scene_.bindLightOnly();
        scene_.bindGBuffer(true);
        gl.glDisable(GL_DEPTH_TEST);
        gl.glEnable(GL_BLEND);
        programs_.get("deferred.glsl", features_ & (feature::shadowed | feature::lights)).use(gl);
        drawScreen(gl, noVertices_);
        ++stats.drawCalls;
        scene_.bindGBuffer(false);
        scene_.bindLightAndDepth();
    }

    void drawLens(const Effect& lens) {
        const std::uint32_t shader = assets_.shaders.position(lens.shader);
        if (shader == detail::IdMap::none) {
            catalog_.reportMissing("shader", lens.shader);
            return;
        }
        scene_.bindCopy();
        gl.glDisable(GL_DEPTH_TEST);
        programs_.get("lens.glsl", 0, shader).use(gl, lens.values);
        drawScreen(gl, noVertices_);
        ++stats.drawCalls;
        scene_.unbindCopy();
        gl.glEnable(GL_DEPTH_TEST);
    }

    void drawScene(const DrawList& list, const SceneBlock& block) {
        useBlock(block);
        stats.drawCalls += particles_.update(list);
        if (has(feature::lights)) stats.lightsSeen = lights_.build(list.lights, block.worldToClip);
        const DrawQueue& seen = collect(list, viewpointOf(list.scene.camera, block));
        stats.sceneDrawCalls = static_cast<int>(seen.batches().size());
        stats.modelsDrawn = collector_.modelsDrawn();
        stats.modelsCulled = collector_.modelsCulled();

        models_.drawOpaque(seen, features_ | (options_.deferred ? feature::gBuffer : 0u));
        lap(2);
        if (options_.deferred) lightGBuffer();
        lap(3);
        drawSky();
        if (list.scene.lens.shader) drawLens(list.scene.lens);
        models_.drawSeeThrough(seen, features_);
        stats.drawCalls += particles_.draw(list) + lines_.draw(list);
        scene_.resolve(!list.flares.empty() || list.scene.effect.shader ||
                       tools_.shown != RenderTools::Buffer::picture);
        lap(4);
    }

    Result<> drawPicture(const Frame& frame, Int2 scenePixels) {
        const DrawList& list = frame.list();
        const bool brightOnly = tools_.shown == RenderTools::Buffer::bright;
        const bool blooms = list.scene.bloom.strength > 0 || brightOnly;
        const Result<int> calls =
            blooms ? bloom_.draw(scene_.light(), scenePixels, list.scene.bloom.threshold, brightOnly) : 0;
        if (!calls) return fail(calls.error());
        lap(5);
        const Result<int> finished = finish_.draw(list, scene_, blooms ? bloom_.result() : 0, tools_.shown, picture);
        if (!finished) return fail(finished.error());
        stats.drawCalls += *calls + *finished;
        lap(6);
        if (!frame.canvasList().items.empty()) stats.drawCalls += canvas().draw(frame);
        lap(7);
        return {};
    }

    const Assets& assets_;
    RenderOptions options_;
    RenderTools tools_;
    LightFormat format_;
    std::uint32_t features_ = 0; ///< that this frame has
    bool prepared_ = false;
    std::chrono::steady_clock::time_point lapStart_;

    Catalog catalog_;
    Collector collector_;
    GpuAssets gpuAssets_;
    std::vector<GpuSky> skies_;
    const GpuSky* sky_ = nullptr;
    Programs programs_;
    GlObject sceneBuffer_;
    GlObject noVertices_;
    SceneTarget scene_;
    ShadowMap shadows_;
    ProbeMap probe_;
    LightCells lights_;

    ModelPass models_;
    ParticlePass particles_;
    LinePass lines_;
    BloomPass bloom_;
    FinishPass finish_;
    std::optional<CanvasPass> canvas_; ///< its atlas is large, so it is made on first use
};

Result<Renderer> Renderer::create(const GlLoader& loader, const Assets& assets, const RenderOptions& options) {
    const Result<Gl> gl = Gl::load(loader);
    if (!gl) return fail(gl.error());
    if (options.debugMessages) gl->logMessages(loader);
    return Renderer{std::make_unique<Passes>(*gl, assets, options)};
}

Renderer::Renderer(std::unique_ptr<Passes> passes) : passes_(std::move(passes)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<> Renderer::render(const Frame& frame, const RenderTools& tools) {
    return passes_->render(frame, tools);
}

void Renderer::prepare() {
    passes_->prepare();
}

void Renderer::setScale(float scale) {
    passes_->setScale(scale);
}

void Renderer::copyToWindow() {
    // The picture is encoded already, and OpenGL 3.3 would do it again for some windows.
    const Gl& gl = passes_->gl;
    if (!gl.embedded) gl.glDisable(srgbFramebuffers);
    copyPixels(gl, passes_->picture.framebuffer, 0, passes_->picture.size);
    if (!gl.embedded) gl.glEnable(srgbFramebuffers);
}

Image Renderer::readPicture() {
    return passes_->picture.read(passes_->gl);
}

void Renderer::finish() {
    passes_->gl.glFinish();
}

void Renderer::abandon() {
    passes_->gl.abandoned = true;
}

std::vector<std::string> Renderer::takeProblems() {
    return passes_->takeProblems();
}

const RenderStats& Renderer::stats() const {
    return passes_->stats;
}

} // namespace orrery
