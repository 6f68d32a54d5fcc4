#include "finish_pass.hpp"

namespace orrery {

FinishPass::FinishPass(const Gl& gl, const Assets& assets, Programs& programs, bool fxaa)
    : gl_(gl), assets_(assets), programs_(programs), fxaa_(fxaa), noVertices_(gl, GlObject::Kind::vertexArray) {}

void FinishPass::prepare() {
    for (Features subset = offered;; subset = (subset - 1) & offered) {
        const Features features = subset | (fxaa_ ? feature::fxaa : 0u);
        programs_.get("finish.glsl", features, detail::IdMap::none, toneMapper);
        programs_.get("finish.glsl", features | feature::texelForPixel, detail::IdMap::none, toneMapper);
        for (std::uint32_t shader = 0; shader < assets_.shaders.entries().size(); ++shader) {
            if (programs_.isEffect(shader)) programs_.get("finish.glsl", features, shader, toneMapper);
        }
        if (subset == 0) return;
    }
}

void FinishPass::draw(const detail::DrawList& list, const detail::DrawList::Scene& settings, const SceneTarget& scene,
                      bool showsSky, RenderTools::Buffer shown, const Target& picture) {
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
                              (fxaa_ ? feature::fxaa : 0u) | (grading.x > 0 ? feature::colorGrading : 0u);
    (shown == RenderTools::Buffer::picture ? programs_.get("finish.glsl", features, shader, toneMapper)
                                           : programs_.get("buffers.glsl"))
        .use(gl_, {{"exposureGain", settings.exposure.gain},
                   {"toneMapped", settings.exposure.toneMapping.value_or(lit)},
                   {"bloomStrength", settings.bloom.strength},
                   {"grading", grading},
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
