// Point and spot lights, as an extension: it sorts them into tiles before each view, and has their shadows drawn.
#include "local_lights.hpp"

#include "light_tiles.hpp"

namespace orrery {

EmbeddedFiles lightsShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

class LocalLights final : public detail::RenderExtension {
public:
    explicit LocalLights(RenderContext& context) : tiles_(context.gl) {
        context.programs.addFiles(lightsShaderFiles());
        if (makeLightShadows != nullptr && context.options.shadowAtlasSize > 0 && context.options.shadowMapSize > 0)
            shadows_ = makeLightShadows(context);
    }

    /// Once there has been a light or a shadow, the shaders keep the code for it, so that one coming or going compiles
    /// nothing.
    Result<> beginFrame(RenderContext& context) override {
        for (const auto& [light, layers] : context.list->lights)
            used_ |= feature::lights | (light.shadows && shadows_ ? feature::localShadows : 0);
        context.features |= used_;
        return (used_ & feature::localShadows) != 0 ? shadows_->plan(context) : Result<>{};
    }

    void prepare(RenderContext& context) override {
        prepareWith(context, feature::lights);
        if (!shadows_) return;
        prepareWith(context, feature::lights | feature::localShadows);
        context.models.prepare(feature::depthOnly);
    }

    void setUp(const RenderContext&, RenderView& view) override {
        if (!view.scene->showsLightShadows) view.features &= ~feature::localShadows;
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if ((view.features & feature::lights) == 0) return {};
        if (hook == RenderHook::afterScene) context.stats.lightsSeen += tiles_.size();
        if (hook != RenderHook::beforeView) return {};
        tiles_.build(context, view, (view.features & feature::localShadows) != 0 ? shadows_.get() : nullptr);
        context.countTime(RenderStage::shadows);
        return {};
    }

private:
    static void prepareWith(RenderContext& context, Features added) {
        context.models.prepare(context.features | added);
        if (context.options.deferred)
            context.programs.get("deferred.glsl", (context.features & deferredFeatures) | added);
    }

    LightTiles tiles_;
    std::unique_ptr<LightShadows> shadows_;
    Features used_ = 0;
};

[[maybe_unused]] const bool localLightsAreLinked = prepareWhereLinked<LocalLights>(detail::RenderPart::lights);

} // namespace

void Frame::addLight(const SpotLight& spot) {
    list_.lights.push_back({spot, layers_});
    list_.need(detail::RenderPart::lights, makeRenderExtension<LocalLights>);
}

} // namespace orrery
