#include <orrery/render/renderer.hpp>

#include "canvas_pass.hpp"
#include "collector.hpp"
#include "line_pass.hpp"
#include "program.hpp"
#include "scene_block.hpp"
#include "scene_pass.hpp"
#include "shadow_pass.hpp"
#include "target.hpp"

#include <optional>

namespace orrery {

/// Everything on the GPU, and the order in which a frame goes through it.
class Renderer::Passes { // NOLINT(clang-analyzer-optin.performance.Padding): there is one, in the order of its making
public:
    Passes(const Gl& functions, const Assets& assets, const RenderOptions& options)
        : gl(functions),
          target(gl, options.samples),
          assets_(assets),
          culling_(options.culling),
          catalog_(assets),
          collector_(catalog_),
          gpuAssets_(gl),
          sceneBuffer_(gl, GlObject::Kind::buffer),
          shadows_(gl, options.shadowMapSize),
          scene_(gl, catalog_, gpuAssets_) {
        // State that no pass changes. Shaders multiply opacity in, and the picture stays opaque.
        gl.glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        gl.glDepthFunc(GL_LEQUAL);
        gl.glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    }

    Result<> render(const Frame& frame) {
        const detail::DrawList& list = frame.list();
        const bool shadowed = list.scene.sun.shadowDistance > 0 && shadows_.size() > 0;
        if (Result<> ready = prepare(shadowed); !ready) return ready;
        stats = {};

        const SceneBlock block = SceneBlock::of(frame, shadowed ? shadows_.size() : 0);
        gl.glBindBufferBase(GL_UNIFORM_BUFFER, sceneBlockBinding, sceneBuffer_);
        gl.glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_DYNAMIC_DRAW);

        if (shadowed) {
            Viewpoint sun{.frustum = frustumOf(block.worldToShadow), .shadowCastersOnly = true};
            sun.frustum.planes[Frustum::nearPlane] = Vec4{0}; // a caster can be any distance towards the sun
            const Result<int> calls = shadows_.draw(collector_.collect(list, sun), gpuAssets_);
            if (!calls) return fail(calls.error());
            stats.drawCalls += *calls;
        }

        if (Result<> begun = target.begin(list.pixels); !begun) return begun;
        const DrawQueue& seen = collector_.collect(list, {frustumOf(block.worldToClip), depthPlane(list.scene.camera)});
        scene_.draw(seen);
        stats.sceneDrawCalls = static_cast<int>(seen.batches().size());
        stats.drawCalls += stats.sceneDrawCalls + 1;
        stats.modelsDrawn = collector_.modelsDrawn();
        stats.modelsCulled = collector_.modelsCulled();

        Result<> drawn = drawLines(list);
        if (drawn) drawn = drawCanvas(frame);
        target.end();
        return drawn;
    }

    Gl gl;
    Target target;
    RenderStats stats;

private:
    Result<> prepare(bool shadowed) {
        const Result<bool> changed = catalog_.refresh();
        if (!changed) return fail(changed.error());
        if (*changed) {
            gpuAssets_.refresh(catalog_);
            preparedShadowed_.reset();
        }
        if (preparedShadowed_ == shadowed) return {};
        Result<> prepared = scene_.prepare(shadowed);
        if (prepared) preparedShadowed_ = shadowed;
        return prepared;
    }

    Result<> drawLines(const detail::DrawList& list) {
        if (list.lines.empty()) return {};
        if (!lines_) {
            Result<GlObject> program = makeProgram(gl, "line.glsl");
            if (!program) return fail(program.error());
            lines_.emplace(gl, std::move(*program));
        }
        lines_->draw(list);
        ++stats.drawCalls;
        return {};
    }

    Result<> drawCanvas(const Canvas& canvas) {
        if (canvas.items().empty()) return {};
        if (!canvas_) {
            Result<GlObject> program = makeProgram(gl, "canvas.glsl");
            if (!program) return fail(program.error());
            canvas_.emplace(gl, assets_, std::move(*program));
        }
        stats.drawCalls += canvas_->draw(canvas);
        return {};
    }

    Frustum frustumOf(const Mat4& worldToClip) const { return culling_ ? Frustum::of(worldToClip) : Frustum{}; }

    const Assets& assets_;
    bool culling_;
    Catalog catalog_;
    Collector collector_;
    GpuAssets gpuAssets_;
    GlObject sceneBuffer_;
    ShadowPass shadows_;
    ScenePass scene_;
    std::optional<bool> preparedShadowed_;
    std::optional<LinePass> lines_;
    std::optional<CanvasPass> canvas_;
};

Result<Renderer> Renderer::create(const GlLoader& loader, const Assets& assets, const RenderOptions& options) {
    const Result<Gl> gl = Gl::load(loader);
    if (!gl) return fail(gl.error());
    return Renderer{std::make_unique<Passes>(*gl, assets, options)};
}

Renderer::Renderer(std::unique_ptr<Passes> passes) : passes_(std::move(passes)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<> Renderer::render(const Frame& frame) {
    return passes_->render(frame);
}

void Renderer::copyToWindow() {
    passes_->target.copyToWindow();
}

Image Renderer::readPicture() {
    return passes_->target.read();
}

void Renderer::finish() {
    passes_->gl.glFinish();
}

void Renderer::abandon() {
    passes_->gl.abandoned = true;
}

const RenderStats& Renderer::stats() const {
    return passes_->stats;
}

} // namespace orrery
