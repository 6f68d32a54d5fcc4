#include "finish_pass.hpp"

namespace orrery {

FinishPass::FinishPass(const Gl& gl, const Assets& assets, Programs& programs, bool fxaa)
    : gl_(gl), assets_(assets), programs_(programs), fxaa_(fxaa), noVertices_(gl, GlObject::Kind::vertexArray) {}

void FinishPass::prepare() {
    programs_.get("flare.glsl");
    for (const Features bloom : {Features{0}, feature::bloom}) {
        const Features features = bloom | (fxaa_ ? feature::fxaa : 0u);
        programs_.get("finish.glsl", features);
        programs_.get("finish.glsl", features | feature::texelForPixel);
        for (std::uint32_t shader = 0; shader < assets_.shaders.entries().size(); ++shader) {
            if (programs_.isEffect(shader)) programs_.get("finish.glsl", features, shader);
        }
    }
}

int FinishPass::drawFlares(const detail::DrawList& list, std::uint32_t layers, const SceneTarget& scene) {
    if (list.flares.empty()) return 0;
    constexpr GLsizei elements = 8;
    scene.bindLightOnly();
    scene.bindGBuffer(true);
    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glEnable(GL_BLEND);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glBindVertexArray(noVertices_);
    int calls = 0;
    for (const auto& [flare, own] : list.flares) {
        if ((own & layers) == 0) continue;
        programs_.get("flare.glsl")
            .use(gl_, {{"source", Vec4{flare.position, flare.distant ? 0 : 1}},
                       {"color", Vec3{flare.color.r, flare.color.g, flare.color.b} * flare.color.a},
                       {"radius", flare.radius}});
        gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, elements);
        ++calls;
    }
    scene.bindGBuffer(false);
    return calls;
}

void FinishPass::draw(const detail::DrawList& list, const detail::DrawList::Scene& settings, const SceneTarget& scene,
                      GLuint bloom, bool showsSky, RenderTools::Buffer shown, const Target& picture) {
    const Effect& effect = settings.effect;
    const std::uint32_t shader = assets_.shaders.position(effect.shader);
    if (effect.shader && shader == detail::IdMap::none) missing_.report("shader", effect.shader);
    const bool lit = settings.sun.color != black || !list.lights.empty() || list.scene.bloom.strength > 0;

    picture.bind(gl_);
    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glDisable(GL_BLEND);
    scene.bindGBuffer(true);
    gl_.glBindTexture(GL_TEXTURE_2D, scene.light().texture);
    bindTexture(gl_, Unit::bloom, bloom);
    const bool texelForPixel = scene.size() == picture.size && !effect.shader;
    const Features features = (texelForPixel ? feature::texelForPixel : 0u) | (bloom != 0 ? feature::bloom : 0u) |
                              (fxaa_ ? feature::fxaa : 0u);
    (shown == RenderTools::Buffer::picture ? programs_.get("finish.glsl", features, shader)
                                           : programs_.get("buffers.glsl"))
        .use(gl_, {{"exposureGain", settings.exposure.gain},
                   {"toneMapped", settings.exposure.toneMapping.value_or(lit)},
                   {"bloomStrength", settings.bloom.strength},
                   {"showsSky", showsSky},
                   {"shownBuffer", static_cast<int>(shown)},
                   {"effectValues[0]", effect.values[0]},
                   {"effectValues[1]", effect.values[1]},
                   {"effectValues[2]", effect.values[2]},
                   {"effectValues[3]", effect.values[3]}});
    drawScreen(gl_, noVertices_);

    // None of them may still be bound when it is next drawn into.
    scene.bindGBuffer(false);
    bindTexture(gl_, Unit::bloom, 0);
    gl_.glBindTexture(GL_TEXTURE_2D, 0);
}

} // namespace orrery
