// Draws the sun's cascades before each view, or finds that they are still right.
#include "cascades.hpp"
#include "shadow_casters.hpp"

namespace orrery {

EmbeddedFiles cascadeShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// Shadow maps of one size, as the layers of a texture, which grows to as many as a frame needs. The views of a frame
/// take layers in turn, so each finds its own again in the next. Those that come too late share the last ones.
class CascadeLayers {
public:
    explicit CascadeLayers(int size) : size_(size) {}

    int size() const { return size_; }
    int firstLayer() const { return end_ - fitted_.count; }

    void beginFrame() {
        end_ = 0;
        fitted_ = {};
    }

    /// Brings the maps up to date for a view, and binds them to their texture unit.
    Result<> draw(RenderContext& context, const RenderView& view, const Cascades& cascades) {
        if (cascades != fitted_ || view.viewpoint.layers != renderLayers_) {
            fitted_ = cascades;
            renderLayers_ = view.viewpoint.layers;
            end_ = std::min(end_ + cascades.count, Cascades::maxCount);
            if (Result<> grown = end_ > layers_ ? grow(context.gl) : Result<>{}; !grown) return grown;
            for (int i = 0; i < cascades.count; ++i) drawCascade(context, view.block, i);
        }
        bindTexture(context.gl, Unit::shadow, texture_, GL_TEXTURE_2D_ARRAY);
        return {};
    }

private:
    Result<> grow(const Gl& gl) {
        signatures_ = {};
        texture_ = makeShadowTexture(gl, GL_TEXTURE_2D_ARRAY, Unit::shadow);
        gl.glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, depthFormat.internal, size_, size_, end_, 0, depthFormat.channels,
                        depthFormat.type, nullptr);
        gl.glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
        framebuffer_ = makeFramebuffer(gl, {}, 0);
        bindLayer(gl, 0);
        Result<> complete = checkComplete(gl, Int2{size_});
        layers_ = complete ? end_ : 0;
        return complete;
    }

    void bindLayer(const Gl& gl, int layer) const {
        gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        gl.glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_, 0, layer);
        gl.glViewport(0, 0, size_, size_);
    }

    void drawCascade(RenderContext& context, SceneBlock block, int cascade) {
        const int layer = firstLayer() + cascade;
        const float texel = 2 * fitted_.covered[static_cast<std::size_t>(cascade)].radius / static_cast<float>(size_);
        block.worldToShadow = fitted_.worldToClip(cascade);
        // The far map's texels are so large that a coarse level of detail would leave out the blocks of a roof.
        const bool isFar = fitted_.lastIsFar && cascade == fitted_.count - 1;
        const float lodTexels = isFar ? context.options.lodPixels : shadowLodTexels(context.options);
        Viewpoint sun{
            .frustum = frustumOf(context, block.worldToShadow), .layers = renderLayers_, .lodError = lodTexels * texel};
        sun.frustum.planes[Frustum::nearPlane] = Vec4{0}; // a caster can be any distance towards the sun
        const ShadowCasters casters{context, sun};
        if (shadowChanged(signatures_[static_cast<std::size_t>(layer)], casters.signature(block.worldToShadow))) {
            bindLayer(context.gl, layer);
            casters.draw(block);
        } else {
            ++context.stats.shadowTilesCached;
        }
    }

    int size_;
    int layers_ = 0;
    GlObject texture_;
    GlObject framebuffer_;
    std::array<ShadowSignature, Cascades::maxCount> signatures_{};

    // Of the frame's last view. The faces of a probe ask for the same, one after another.
    Cascades fitted_;
    std::uint32_t renderLayers_ = 0;
    int end_ = 0; ///< past its last layer
};

class SunShadows final : public detail::RenderExtension {
public:
    explicit SunShadows(RenderContext& context)
        : ofCameras_(std::clamp(context.options.shadowMapSize, 0, context.gl.limits.textureSide)),
          ofProbes_((ofCameras_.size() + 1) / 2),
          block_(context.gl, GlObject::Kind::buffer) {
        context.programs.addFiles(cascadeShaderFiles());
        addShadowFilter(context.programs);
    }

    Result<> beginFrame(RenderContext& context) override {
        ofCameras_.beginFrame();
        ofProbes_.beginFrame();
        const Sun& sun = context.list->scene.sun;
        if (!(sun.shadowDistance > 0) || ofCameras_.size() == 0) return {};
        context.features |= feature::shadowed;
        if (context.options.shadowCascades > 1 || sun.farShadowDistance > 0) context.features |= feature::cascades;
        return {};
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook == RenderHook::beforeCameras)
            leading_ = (view.features & feature::shadowed) != 0 ? fitToCamera(context, view) : Cascades{};
        if (hook != RenderHook::beforeView || (view.features & feature::shadowed) == 0) return {};
        if (view.viewpoint.kind != Viewpoint::Kind::probe)
            return use(context, view, ofCameras_, fitToCamera(context, view));
        if (borrowsCameraMap(context, view)) return use(context, view, ofCameras_, leading_);

        constexpr int maxProbeCascades = 2;
        return use(context, view, ofProbes_,
                   Cascades::around(view.scene->sun, Vec3{view.block.eye}, view.scene->camera.farDistance,
                                    std::min(context.options.shadowCascades, maxProbeCascades), ofProbes_.size()));
    }

private:
    Cascades fitToCamera(const RenderContext& context, const RenderView& view) const {
        return Cascades::ofView(view.scene->sun, view.scene->camera, {view.block.viewport.z, view.block.viewport.w},
                                context.options.shadowCascades, ofCameras_.size());
    }

    /// Where only one cascade can be afforded, a live probe that is within the camera's takes none of its own.
    bool borrowsCameraMap(const RenderContext& context, const RenderView& face) const {
        const Vec3 eye{face.block.eye};
        return context.options.shadowCascades <= 1 && leading_.count > 0 && face.scene->probe &&
               face.scene->probe->position == eye && glm::length(Vec3{leading_.worldToUnit(0) * Vec4{eye, 1}}) < 1;
    }

    Result<> use(RenderContext& context, RenderView& view, CascadeLayers& maps, const Cascades& cascades) const {
        Result<> drawn = maps.draw(context, view, cascades);
        const float texel = 1 / static_cast<float>(maps.size());
        view.block.worldToShadow = cascades.worldToUnit(0);
        view.block.shadowTexel = {texel, 2 * cascades.covered[0].radius * texel, 0, maps.firstLayer()};
        const Mat4 fromFirst = cascades.fromFirst();
        context.gl.glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::sunShadows), block_);
        context.gl.glBufferData(GL_UNIFORM_BUFFER, sizeof fromFirst, &fromFirst, GL_DYNAMIC_DRAW);
        context.countTime(RenderStage::shadows);
        return drawn;
    }

    CascadeLayers ofCameras_;
    CascadeLayers ofProbes_;
    Cascades leading_; ///< of the frame's leading camera
    GlObject block_;
};

} // namespace

void Frame::needSunShadows() {
    list_.need(detail::RenderPart::sunShadows, makeRenderExtension<SunShadows>);
}

} // namespace orrery
