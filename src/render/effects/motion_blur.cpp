// Motion blur by a reconstruction filter: McGuire et al., "A Reconstruction Filter for Plausible Motion Blur", 2012.
// Each pixel is sampled along its own velocity as well as the dominant one, after Guertin et al., "A Fast and Stable
// Feature-Aware Motion Blur Filter", 2014, and samples are weighed by the time for which they cover it, which keeps the
// total light.
//
// Velocities come from reprojecting the depth buffer. Only the models that move are drawn again, into a mask.
#include "model_mask.hpp"
#include "motion_history.hpp"
#include "per_view_size.hpp"
#include "tile_maxima.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// A view is known from frame to frame by where its picture goes, since the list of views may change. Views that have
/// one camera get one number, and they have one motion too.
std::uint64_t identityOf(const RenderContext& context, const RenderView& view) {
    if (view.output == &context.picture) return 0;
    const Camera& camera = view.scene->camera;
    Hasher hasher;
    for (const CameraView& other : context.list->views) {
        if (other.camera.position == camera.position && other.camera.target == camera.target) {
            hasher.add(other.texture, other.viewport.min, other.viewport.max);
            break;
        }
    }
    hasher.add(view.output->size, camera.orthographicHeight > 0);
    return hasher.value();
}

class MotionBlurFilter final : public detail::RenderExtension {
public:
    explicit MotionBlurFilter(RenderContext& context) : mask_(context) {
        TileMaxima::addShaders(context.programs);
        reprojections_.reserve(4096);
    }

    Result<> beginFrame(RenderContext& context) override {
        if (context.options.blurSamples > 0) history_.beginFrame(*context.list);
        return {};
    }

    void prepare(RenderContext& context) override {
        if (context.options.blurSamples <= 0) return;
        TileMaxima::prepare(context.programs);
        ModelMask::prepare(context);
        context.programs.get(velocityShader);
        context.programs.get(filterShader);
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook != RenderHook::afterScene || context.options.blurSamples <= 0) return {};
        const float maxLength = view.scene->motionBlur.value_or(MotionBlur{.maxLength = 0}).maxLength;
        if (!(maxLength > 0)) return {};

        const Camera& camera = view.scene->camera;
        const float aspect = static_cast<float>(view.output->size.x) / static_cast<float>(view.output->size.y);
        const Pose now = Pose::of(camera, aspect);
        const std::optional<Pose> opened =
            history_.follow(identityOf(context, view), camera, aspect, view.output->size);
        if (!opened) return {};
        listReprojections(context, view, now, *opened);
        if (mask_.empty() && *opened == now) return {};

        constexpr float lengthLimit = 0.2f; // of the picture's height; a longer streak would show its samples
        const float maxReach = std::min(maxLength, lengthLimit) * static_cast<float>(view.pixels.y) / 2;
        Targets& targets = targets_.of(view);
        Result<> done = drawVelocities(context, view, targets, maxReach);
        if (done) done = reconstruct(context, view, targets, maxReach);
        for (const Unit unit : {Unit::color, Unit::scratch0, Unit::scratch1}) bindTexture(context.gl, unit, 0);
        return done;
    }

private:
    using Pose = MotionHistory::CameraPose;

    static constexpr std::string_view velocityShader = "blur/velocity.glsl";
    static constexpr std::string_view filterShader = "blur/motion.glsl";

    struct Targets {
        Target mask;
        Target velocities;
        Target sharp; ///< a copy of the scene
        TileMaxima tiles;
    };

    /// As shaders/blur/velocity.glsl reads them. They are composed in doubles, so that the world's large coordinates
    /// cancel.
    void listReprojections(RenderContext& context, const RenderView& view, const Pose& now, const Pose& opened) {
        const auto matrixOf = [](const Transform& transform) { return glm::dmat4{transform.matrix()}; };
        const auto add = [&](const glm::dmat4& matrix) {
            for (int column = 0; column < 4; ++column) reprojections_.emplace_back(matrix[column]);
        };
        const glm::dmat4 clipToView = glm::inverse(glm::dmat4{now.projection});
        const glm::dmat4 clipToWorld = matrixOf(now.place) * clipToView;
        const glm::dmat4 worldToOpened = glm::dmat4{opened.projection} * glm::inverse(matrixOf(opened.place));
        const glm::dmat4 turn = matrixOf({.rotation = glm::conjugate(opened.place.rotation) * now.place.rotation});

        reprojections_.clear();
        mask_.clear();
        add(worldToOpened * clipToWorld);
        add(view.scene->camera.orthographicHeight > 0 ? glm::dmat4{1}
                                                      : glm::dmat4{opened.projection} * turn * clipToView);
        for (const auto& [draw, before] : history_.movingModels()) {
            const Vec3 scale = draw.transform.scale;
            const float radius = context.catalog.radius(draw.renderable.model) * largestScale(draw.transform);
            const bool mayShow = draw.look.pose != 0 || draw.look.offset != Transform{} ||
                                 view.viewpoint.frustum.mayContain(Sphere{draw.transform.position, radius});
            if (!mayShow || (draw.look.layers & view.viewpoint.layers) == 0 || scale.x * scale.y * scale.z == 0)
                continue;
            mask_.add(draw, static_cast<std::uint32_t>(reprojections_.size() / 4));
            add(worldToOpened * matrixOf(before) * glm::inverse(matrixOf(draw.transform)) * clipToWorld);
        }
    }

    Result<> drawVelocities(RenderContext& context, const RenderView& view, Targets& targets, float maxReach) {
        const Gl& gl = context.gl;
        const Camera& camera = view.scene->camera;
        if (Result<> resized = targets.velocities.resize(gl, view.pixels, {GL_RGBA8}); !resized) return resized;
        view.targets->scene.bindGBuffer(true);
        if (Result<> drawn = mask_.empty() ? Result<>{} : mask_.draw(context, view, targets.mask); !drawn) return drawn;

        matrices_.upload(gl, reprojections_);
        bindTexture(gl, Unit::scratch0, matrices_);
        gl.glDisable(GL_DEPTH_TEST);
        gl.glDisable(GL_BLEND);
        targets.velocities.bind(gl);
        context.programs.get(velocityShader)
            .use(gl, {{"maxReach", maxReach},
                      {"masked", !mask_.empty()},
                      {"multisampled", isMultisampled(context.options)},
                      {"farOverNear", camera.orthographicHeight > 0 ? 0 : camera.farDistance / camera.nearDistance}});
        context.drawFullScreen();
        view.targets->scene.bindGBuffer(false);
        return {};
    }

    static Result<> reconstruct(RenderContext& context, const RenderView& view, Targets& targets, float maxReach) {
        const Gl& gl = context.gl;
        const SceneTarget& scene = view.targets->scene;
        const int tileSide = static_cast<int>(maxReach) + 1;
        Result<> done = targets.tiles.build(context, targets.velocities, TileMaxima::Source::velocities, tileSide);
        if (done) done = targets.sharp.resize(gl, view.pixels, context.format);
        if (!done) return done;

        copyPixels(gl, scene.light().framebuffer, targets.sharp.framebuffer, view.pixels);
        scene.bindLightOnly();
        bindTexture(gl, Unit::color, targets.sharp.texture);
        bindTexture(gl, Unit::scratch0, targets.tiles.texture());
        bindTexture(gl, Unit::scratch1, targets.velocities.texture);
        context.programs.get(filterShader)
            .use(gl,
                 {{"maxReach", maxReach}, {"tileSide", tileSide}, {"samples", (context.options.blurSamples + 1) / 2}});
        context.drawFullScreen();
        return {};
    }

    MotionHistory history_;
    ModelMask mask_;
    std::vector<Vec4> reprojections_;
    DataTexture matrices_;
    PerViewSize<Targets> targets_;
};

[[maybe_unused]] const bool motionIsLinked = prepareWhereLinked<MotionBlurFilter>(detail::RenderPart::motionBlur);

} // namespace

void Frame::motionBlur(const MotionBlur& blur) {
    list_.scene.motionBlur = blur;
    list_.need(detail::RenderPart::motionBlur, makeRenderExtension<MotionBlurFilter>);
}

} // namespace orrery
