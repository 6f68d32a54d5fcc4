#include "render_context.hpp"

namespace orrery {

RenderContext::RenderContext(const Gl& functions, const Assets& source, const RenderOptions& chosen)
    : gl(functions),
      assets(source),
      options(chosen),
      format(LightFormat::choose(gl, options.floatTargets)),
      catalog(assets, LodPolicy::of(options)),
      collector(catalog, options.workers),
      gpuAssets(gl, assets, options),
      programs(gl, assets, options),
      mainTargets(makeTargets()),
      models(gl, catalog, gpuAssets, programs),
      lines(gl, programs),
      finish(gl, assets, programs, options.deferred && options.samples > 1),
      sceneBuffer_(gl, GlObject::Kind::buffer),
      noVertices_(gl, GlObject::Kind::vertexArray) {
    // State that no pass changes. Shaders give premultiplied alpha, and the picture stays opaque.
    gl.glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl.glDepthFunc(GL_LEQUAL);
    gl.glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

Result<> RenderContext::beginFrame(const detail::DrawList& frame, const RenderTools& chosen) {
    list = &frame;
    tools = chosen;
    stats = {};
    if (Result<> resized = picture.resize(gl, frame.pixels, {GL_RGBA8}); !resized) return resized;

    const Result<bool> changed = catalog.refresh();
    if (!changed) return fail(changed.error());
    if (*changed) gpuAssets.refresh(catalog);
    gpuAssets.textures.count(stats);
    collector.beginFrame(frame, tools.instancing);
    gpuAssets.update(catalog, tools.wireframe);
    models.setFilters(tools);
    if (*changed) models.materials.refresh(*this);
    if (Result<> compiled = chooseFeatures(*changed); !compiled) return compiled;

    countTime(RenderStage::transparent);
    stats.passMilliseconds = {}; // loading and compiling belong to no pass

    lines.upload(frame);
    countTime(RenderStage::transparent);
    return {};
}

Result<> RenderContext::chooseFeatures(bool assetsChanged) {
    const Features before = std::exchange(features, 0);
    for (std::size_t part = 0; part < extensions.size(); ++part) {
        if (!extensions[part] && list->extensions[part] != nullptr) extensions[part] = list->extensions[part](*this);
        if (Result<> begun = extensions[part] ? extensions[part]->beginFrame(*this) : Result<>{}; !begun) return begun;
    }
    if (!assetsChanged && features == before) return {};

    prepared_ = false;
    models.prepare(features);
    if (options.deferred) models.prepare(features | feature::gBuffer);
    if ((features & (feature::shadowed | feature::localShadows)) != 0) models.prepare(feature::depthOnly);
    return programs.status();
}

void RenderContext::prepare() {
    if (std::exchange(prepared_, true)) return;
    programs.get("line.glsl");
    for (std::uint32_t shader = 0; shader < assets.shaders.entries().size(); ++shader) {
        if (programs.isEffect(shader)) programs.get("lens.glsl", 0, shader);
    }
    canvas().prepare(catalog);
    for (std::size_t part = 0; part < extensions.size(); ++part) {
        if (!extensions[part] && linkedExtensions[part] != nullptr) extensions[part] = linkedExtensions[part](*this);
    }
    for (const auto& extension : extensions) { // once all are made, since the lights prepare the others for a light
        if (extension) extension->prepare(*this);
    }
    finish.prepare();
}

Result<> RenderContext::runExtensions(RenderHook hook, RenderView& view) {
    for (const auto& extension : extensions) {
        if (Result<> done = extension ? extension->run(hook, *this, view) : Result<>{}; !done) return done;
    }
    return {};
}

void RenderContext::useBlock(const SceneBlock& block) const {
    gl.glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::scene), sceneBuffer_);
    gl.glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_DYNAMIC_DRAW);
}

void RenderContext::drawFullScreen() {
    drawScreen(gl, noVertices_);
    ++stats.drawCalls;
}

void RenderContext::countTime(RenderStage stage) {
    if (!tools.timePasses) return;
    gl.glFinish();
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<float, std::milli> taken = now - std::exchange(timedUntil_, now);
    stats.passMilliseconds[static_cast<std::size_t>(stage)] += taken.count();
}

} // namespace orrery
