#include "finish_pass.hpp"

namespace orrery {

FinishPass::FinishPass(const Gl& gl, const Assets& assets, Programs& programs, bool filterEdges)
    : gl_(gl),
      assets_(assets),
      programs_(programs),
      filterEdges_(filterEdges),
      noVertices_(gl, GlObject::Kind::vertexArray) {}

void FinishPass::prepare() {
    programs_.get("flare.glsl");
    for (const std::uint32_t bloom : {0u, 0u + feature::first}) {
        const std::uint32_t features = bloom | (filterEdges_ ? feature::second : 0u);
        programs_.get("finish.glsl", features);
        programs_.get("finish.glsl", features | feature::third);
        for (std::uint32_t shader = 0; shader < assets_.shaders.entries().size(); ++shader) {
            if (programs_.isEffect(shader)) programs_.get("finish.glsl", features, shader);
        }
    }
}

void FinishPass::addFlares(std::span<const Flare> flares) {
    constexpr GLsizei elements = 8;
    gl_.glEnable(GL_BLEND);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glBindVertexArray(noVertices_);
    for (const auto& [position, radius, distant, color] : flares) {
        programs_.get("flare.glsl")
            .use(gl_, std::array<Vec4, 2>{
                          {{position, distant ? 0 : 1}, {Vec3{color.r, color.g, color.b} * color.a, radius}}});
        gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, elements);
    }
}

Result<int> FinishPass::draw(const detail::DrawList& list, const SceneTarget& scene, GLuint bloom,
                             RenderTools::Buffer shown, const Target& picture) {
    const bool stretched = scene.size().y < picture.size.y;
    if (const Result<> resized = stretched ? small_.resize(gl_, scene.size(), {GL_RGBA8}) : Result<>{}; !resized)
        return fail(resized.error());
    const Target& target = stretched ? small_ : picture;

    gl_.glDisable(GL_DEPTH_TEST);
    scene.bindGBuffer(true);
    if (!list.flares.empty()) {
        scene.bindLightOnly();
        addFlares(list.flares);
    }

    const detail::DrawList::Scene& wanted = list.scene;
    const std::uint32_t shader = assets_.shaders.position(wanted.effect.shader);
    if (wanted.effect.shader && shader == detail::IdMap::none) missing_.report("shader", wanted.effect.shader);
    const bool lit = wanted.sun.color != black || !list.lights.empty() || wanted.bloom.strength > 0;
    const std::array<Vec4, 4>& own = wanted.effect.values;
    const std::array<Vec4, 5> inputs{{{wanted.exposure.gain, wanted.exposure.toneMapping.value_or(lit) ? 1 : 0,
                                       wanted.bloom.strength, static_cast<int>(shown)},
                                      own[0],
                                      own[1],
                                      own[2],
                                      own[3]}};

    target.bind(gl_);
    gl_.glDisable(GL_BLEND);
    gl_.glBindTexture(GL_TEXTURE_2D, scene.light());
    bindTexture(gl_, Unit::sprite, bloom);
    const bool pixelForPixel = scene.size() == target.size && !wanted.effect.shader;
    const std::uint32_t features = (pixelForPixel ? feature::third : 0u) | (bloom != 0 ? feature::first : 0u) |
                                   (filterEdges_ ? feature::second : 0u);
    (shown == RenderTools::Buffer::picture ? programs_.get("finish.glsl", features, shader)
                                           : programs_.get("buffers.glsl"))
        .use(gl_, inputs);
    drawScreen(gl_, noVertices_);
    if (stretched) {
        gl_.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture.framebuffer);
        gl_.glBlitFramebuffer(0, 0, small_.size.x, small_.size.y, 0, 0, picture.size.x, picture.size.y,
                              GL_COLOR_BUFFER_BIT, GL_LINEAR);
        picture.bind(gl_);
    }

    // None of them may still be bound when it is next drawn into.
    scene.bindGBuffer(false);
    bindTexture(gl_, Unit::sprite, 0);
    gl_.glBindTexture(GL_TEXTURE_2D, 0);
    return 1 + static_cast<int>(list.flares.size());
}

} // namespace orrery
