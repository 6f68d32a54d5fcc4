// Lens flares. They are added to the scene's light after bloom has read it, so they do not bloom.
#include "../views/render_view.hpp"

namespace orrery {

EmbeddedFiles flareShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

class LensFlares final : public detail::RenderExtension {
public:
    explicit LensFlares(RenderContext& context) : noVertices_(context.gl, GlObject::Kind::vertexArray) {
        context.programs.addFiles(flareShaderFiles());
    }

    void prepare(RenderContext& context) override { context.programs.get(shader); }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook != RenderHook::afterScene || !view.scene->showsFlares || context.list->flares.empty()) return {};
        constexpr GLsizei elements = 8;
        const Gl& gl = context.gl;
        const SceneTarget& scene = view.targets->scene;
        context.countTime(RenderStage::blur);
        scene.bindLightOnly();
        scene.bindGBuffer(true);
        gl.glDisable(GL_DEPTH_TEST);
        gl.glEnable(GL_BLEND);
        gl.glDisable(GL_CULL_FACE);
        gl.glBindVertexArray(noVertices_);
        for (const auto& [flare, layers] : context.list->flares) {
            if ((layers & view.viewpoint.layers) == 0) continue;
            context.programs.get(shader).use(
                gl, {{"source", Vec4{flare.position, flare.distant ? 0 : 1}},
                     {"color", Vec3{flare.color.r, flare.color.g, flare.color.b} * flare.color.a},
                     {"radius", flare.radius}});
            gl.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, elements);
            ++context.stats.drawCalls;
        }
        scene.bindGBuffer(false);
        context.countTime(RenderStage::finish);
        return {};
    }

private:
    static constexpr std::string_view shader = "flare/flare.glsl";

    GlObject noVertices_;
};

[[maybe_unused]] const bool flaresAreLinked = prepareWhereLinked<LensFlares>(detail::RenderPart::flares);

} // namespace

void Frame::flare(const Flare& flare) {
    list_.flares.push_back({flare, layers_});
    list_.need(detail::RenderPart::flares, makeRenderExtension<LensFlares>);
}

} // namespace orrery
