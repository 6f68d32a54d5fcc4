#include "../views/render_view.hpp"
#include "particle_pass.hpp"

namespace orrery {

EmbeddedFiles particlesShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

class ParticleExtension final : public detail::RenderExtension {
public:
    explicit ParticleExtension(RenderContext& context) : pass_(context.gl, context.assets, context.programs) {
        context.programs.addFiles(particlesShaderFiles());
    }

    void prepare(RenderContext& context) override { pass_.prepare(context.features & feature::heightFog); }

    unsigned copyOf(std::size_t image) override { return pass_.textureOf(image); }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook == RenderHook::afterTransparent)
            context.stats.drawCalls +=
                pass_.draw(*context.list, view.viewpoint.layers, view.features & feature::heightFog);
        if (hook != RenderHook::beforeCameras) return {};

        // Transform feedback draws nothing, but needs a complete framebuffer and a uniform block like any draw call.
        if (!context.list->particles.empty()) {
            context.picture.bind(context.gl);
            context.useBlock({});
        }
        context.stats.drawCalls += pass_.update(*context.list);
        context.countTime(RenderStage::transparent);
        return {};
    }

private:
    ParticlePass pass_;
};

[[maybe_unused]] const bool particlesAreLinked = prepareWhereLinked<ParticleExtension>(detail::RenderPart::particles);

} // namespace

void Frame::draw(const Particles& particles) {
    list_.particles.push_back({particles, layers_});
    list_.need(detail::RenderPart::particles, makeRenderExtension<ParticleExtension>);
}

void Frame::draw(const Emitter& emitter) {
    list_.particles.push_back({emitter, layers_});
    list_.need(detail::RenderPart::particles, makeRenderExtension<ParticleExtension>);
}

} // namespace orrery
