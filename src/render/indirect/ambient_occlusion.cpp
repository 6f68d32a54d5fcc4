// Screen-space ambient occlusion, at half size. Both pipelines compute indirect light as they draw each surface, so the
// occlusion must be ready before that, and it comes from a depth pre-pass of its own. That is also why it dims no
// direct light, and why it works with MSAA. The method is in shaders/occlusion/.
#include "../views/render_view.hpp"

#include <algorithm>

namespace orrery {

EmbeddedFiles occlusionShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// Depth alone, but with back faces culled as the camera culls them.
constexpr Features prePassFeatures = feature::depthOnly | feature::ambientOcclusion;

/// A slice takes samples on both sides of the pixel.
std::string occlusionDefines(int samples) {
    constexpr int samplesInSlice = 8;
    constexpr int maxSamples = 128;
    samples = std::clamp(samples, 2, maxSamples);
    const int slices = std::max(samples / samplesInSlice, 1);
    return concat("#define ORRERY_SLICES ", slices, "\n#define ORRERY_STEPS ", samples / (2 * slices), "\n");
}

class OcclusionPass final : public detail::RenderExtension {
public:
    explicit OcclusionPass(RenderContext& context)
        : defineLines_(occlusionDefines(context.options.occlusionSamples)),
          defines_(defineLines_),
          unoccluded_(makeTexture(context.gl, GL_NEAREST, GL_CLAMP_TO_EDGE)) {
        constexpr Pixel open{255, 0, 0, 0};
        context.gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &open);
        context.programs.addFiles(occlusionShaderFiles());
    }

    Result<> beginFrame(RenderContext& context) override {
        if (context.list->scene.occlusion && context.options.occlusionSamples > 0)
            context.features |= feature::ambientOcclusion;
        bindTexture(context.gl, Unit::occlusion, unoccluded_);
        return {};
    }

    void prepare(RenderContext& context) override {
        if (context.options.occlusionSamples <= 0) return;
        context.models.prepare(prePassFeatures);
        gtaoProgram(context);
        context.programs.get("occlusion/blur.glsl");
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook != RenderHook::beforeOpaque || (view.features & feature::ambientOcclusion) == 0) return {};
        const Gl& gl = context.gl;
        bindTexture(gl, Unit::occlusion, unoccluded_);
        const std::optional<AmbientOcclusion>& occlusion = view.scene->occlusion;
        if (view.targets == nullptr || !occlusion || !(occlusion->radius > 0) || !(occlusion->strength > 0)) return {};

        const Int2 size = (view.pixels + 1) / 2;
        if (Result<> grown = growTo(gl, size); !grown) return grown;
        gl.glDisable(GL_SCISSOR_TEST);
        gl.glViewport(0, 0, size.x, size.y);
        drawDepth(context, view);
        drawOcclusion(context, view, *occlusion);
        bindTexture(gl, Unit::occlusion, targets_[0].texture);
        gl.set(GL_SCISSOR_TEST, !view.scissor.empty());
        return view.targets->scene.begin(view.pixels);
    }

private:
    Program& gtaoProgram(RenderContext& context) const {
        return context.programs.get("occlusion/gtao.glsl", 0, detail::IdMap::none, defines_);
    }

    /// Every view uses a corner of the same targets, so views of many sizes, or a changing scale, make no new ones.
    Result<> growTo(const Gl& gl, Int2 wanted) {
        const Int2 size = glm::max(wanted, size_);
        if (size == size_) return {};
        for (Target& target : targets_) {
            if (Result<> resized = target.resize(gl, size, {GL_RGBA8}); !resized) return resized;
        }
        depth_ = makeTargetTexture(gl, size, depthFormat, GL_NEAREST);
        depthFramebuffer_ = makeFramebuffer(gl, {}, depth_);
        Result<> complete = checkComplete(gl, size);
        size_ = complete ? size : Int2{0};
        return complete;
    }

    void drawDepth(RenderContext& context, const RenderView& view) const {
        SceneBlock block = view.block;
        block.worldToShadow = block.worldToClip;
        block.shadowTexel.z = 1; // no pancaking
        context.useBlock(block);
        context.gl.glBindFramebuffer(GL_FRAMEBUFFER, depthFramebuffer_);
        context.gl.glDepthMask(GL_TRUE);
        context.gl.glClear(GL_DEPTH_BUFFER_BIT);
        context.models.drawOpaque(*view.queue, prePassFeatures);
        const auto batches = view.queue->batches();
        context.stats.drawCalls += static_cast<int>(std::count_if(
            batches.begin(), batches.end(), [](const Batch& batch) { return batch.state.blend < Blend::alpha; }));
        context.useBlock(view.block);
    }

    /// It ends in the first target.
    void drawOcclusion(RenderContext& context, const RenderView& view, const AmbientOcclusion& occlusion) const {
        const Gl& gl = context.gl;
        const auto draw = [&](GLuint from, const Target& to) {
            bindTexture(gl, Unit::scratch0, from);
            gl.glBindFramebuffer(GL_FRAMEBUFFER, to.framebuffer);
            context.drawFullScreen();
        };
        gl.glDisable(GL_DEPTH_TEST);
        const Mat4 clipToView{
            glm::inverse(glm::dmat4{view.block.worldToClip} * glm::inverse(glm::dmat4{view.block.worldToView}))};
        gtaoProgram(context).use(gl, {{"clipToView0", clipToView[0]},
                                      {"clipToView1", clipToView[1]},
                                      {"clipToView2", clipToView[2]},
                                      {"clipToView3", clipToView[3]},
                                      {"radius", occlusion.radius}});
        draw(depth_, targets_[0]);

        Program& blur = context.programs.get("occlusion/blur.glsl");
        blur.use(gl, {{"direction", Vec2{1, 0}}, {"exponent", 1}});
        draw(targets_[0].texture, targets_[1]);
        blur.use(gl, {{"direction", Vec2{0, 1}}, {"exponent", occlusion.strength}});
        draw(targets_[1].texture, targets_[0]);
        bindTexture(gl, Unit::scratch0, 0);
    }

    std::string defineLines_;
    ShaderDefines defines_;
    GlObject unoccluded_; ///< for a view that has none, so that it needs no shaders of its own
    Int2 size_{0};
    GlObject depth_;
    GlObject depthFramebuffer_;
    std::array<Target, 2> targets_;
};

} // namespace

void Frame::ambientOcclusion(const AmbientOcclusion& occlusion) {
    list_.scene.occlusion = occlusion;
    list_.need(detail::RenderPart::ambientOcclusion, makeRenderExtension<OcclusionPass>);
}

} // namespace orrery
