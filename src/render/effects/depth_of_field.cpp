// Depth of field, by scatter as gather at half resolution: Jimenez, "Next Generation Post Processing in Call of Duty:
// Advanced Warfare", 2014. The circle of confusion is a thin lens's: Potmesil and Chakravarty, 1981.
//
// A blur by each pixel's own radius would leave a near thing's outline sharp, and ring a sharp thing with its own
// colour. So each texel gathers two layers: its own, which takes nothing sharper than reaches it, and what spreads over
// it from in front.
#include "model_mask.hpp"
#include "per_view_size.hpp"
#include "tile_maxima.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// The signed radius of the circle of confusion, in half heights of the picture, is linear in the depth buffer's value
/// for both kinds of camera. This gives its value at 0, and its slope.
Vec2 confusionByDepth(const DepthOfField& lens, const Camera& camera, float projectionScale) {
    const float wanted = lens.focusDistance > 0 ? lens.focusDistance : glm::distance(camera.position, camera.target);
    constexpr float minFocus = 1e-3f; // in the world's units
    const float focus = std::max(wanted, minFocus);
    const auto radiusAt = [&](float depth) {
        const float spread = camera.orthographicHeight > 0 ? (depth - focus) / focus : 1 / focus - 1 / depth;
        return lens.aperture / 2 * spread * projectionScale;
    };
    return {radiusAt(camera.nearDistance), radiusAt(camera.farDistance) - radiusAt(camera.nearDistance)};
}

class DepthOfFieldFilter final : public detail::RenderExtension {
public:
    explicit DepthOfFieldFilter(RenderContext& context) { TileMaxima::addShaders(context.programs); }

    void prepare(RenderContext& context) override {
        if (context.options.blurSamples <= 0) return;
        TileMaxima::prepare(context.programs);
        for (const ShaderDefines& pass : {halve, gather, composite}) programOf(context, pass);
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook != RenderHook::afterScene || context.options.blurSamples <= 0) return {};
        const DepthOfField lens = view.scene->depthOfField.value_or(DepthOfField{.aperture = 0});
        if (!(lens.aperture > 0) || !(lens.maxRadius > 0)) return {};
        const Gl& gl = context.gl;
        const SceneTarget& scene = view.targets->scene;
        Targets& targets = targets_.of(view);
        if (Result<> resized = targets.resize(context, (view.pixels + 1) / 2); !resized) return resized;

        constexpr float radiusLimit = 0.1f; // of the picture's height; a wider disc would show its samples
        const float height = static_cast<float>(view.pixels.y) / 2; // in texels
        const float maxRadius = std::min(lens.maxRadius, radiusLimit) * height;
        const int tileSide = static_cast<int>(maxRadius) + 2;
        const Vec2 radiusByDepth = confusionByDepth(lens, view.scene->camera, view.block.viewport.w) * (height / 2);
        const auto draw = [&](const ShaderDefines& pass, const Target& source) {
            gl.glBindTexture(GL_TEXTURE_2D, source.texture);
            // A texel stands for four pixels, and shares their samples between its two layers.
            programOf(context, pass)
                .use(gl, {{"radiusByDepth", radiusByDepth},
                          {"maxRadius", maxRadius},
                          {"tileSide", tileSide},
                          {"samples", 2 * context.options.blurSamples},
                          {"multisampled", isMultisampled(context.options)}});
            context.drawFullScreen();
        };

        gl.glDisable(GL_DEPTH_TEST);
        gl.glDisable(GL_BLEND);
        scene.bindGBuffer(true);
        targets.halved.bind(gl);
        gl.glBindFramebuffer(GL_FRAMEBUFFER, targets.bothHalves);
        draw(halve, scene.light());
        if (Result<> built = targets.tiles.build(context, targets.halved, TileMaxima::Source::nearRadii, tileSide);
            !built)
            return built;

        bindTexture(gl, Unit::scratch0, targets.tiles.texture());
        bindTexture(gl, Unit::scratch1, targets.background.texture);
        targets.ownLayer.bind(gl);
        gl.glBindFramebuffer(GL_FRAMEBUFFER, targets.bothLayers);
        draw(gather, targets.halved);

        scene.bindLightOnly();
        gl.glEnable(GL_BLEND);
        bindTexture(gl, Unit::scratch1, targets.foreground.texture);
        draw(composite, targets.ownLayer);
        for (const Unit unit : {Unit::color, Unit::scratch0, Unit::scratch1}) bindTexture(gl, unit, 0);
        scene.bindGBuffer(false);
        return {};
    }

private:
    static constexpr ShaderDefines halve{"#define ORRERY_HALVE\n"};
    static constexpr ShaderDefines gather{"#define ORRERY_GATHER\n"};
    static constexpr ShaderDefines composite{};

    struct Targets {
        Target halved; ///< colour, and the radius of its circle
        Target background;
        GlObject bothHalves;
        Target ownLayer;
        Target foreground;
        GlObject bothLayers;
        TileMaxima tiles;

        Result<> resize(const RenderContext& context, Int2 size) {
            if (size == foreground.size && size == halved.size) return {};
            for (Target* target : {&halved, &background, &ownLayer, &foreground}) {
                if (Result<> resized = target->resize(context.gl, size, context.format); !resized) return resized;
            }
            bothHalves = makeFramebuffer(context.gl, {halved.texture, background.texture}, 0);
            bothLayers = makeFramebuffer(context.gl, {ownLayer.texture, foreground.texture}, 0);
            return {};
        }
    };

    static Program& programOf(RenderContext& context, const ShaderDefines& pass) {
        return context.programs.get("blur/focus.glsl", 0, detail::IdMap::none, pass);
    }

    PerViewSize<Targets> targets_;
};

[[maybe_unused]] const bool focusIsLinked = prepareWhereLinked<DepthOfFieldFilter>(detail::RenderPart::depthOfField);

} // namespace

void Frame::depthOfField(const DepthOfField& focus) {
    list_.scene.depthOfField = focus;
    list_.need(detail::RenderPart::depthOfField, makeRenderExtension<DepthOfFieldFilter>);
}

} // namespace orrery
