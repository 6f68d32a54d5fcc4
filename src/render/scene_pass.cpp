#include "scene_pass.hpp"

#include "program.hpp"

#include <algorithm>

namespace orrery {

ScenePass::ScenePass(const Gl& gl, const Catalog& catalog, const GpuAssets& assets)
    : gl_(gl), catalog_(catalog), assets_(assets), instances_(gl), noVertices_(gl, GlObject::Kind::vertexArray) {}

ScenePass::Variant& ScenePass::variantFor(const Catalog::Surface& surface, bool shadowed) {
    const std::size_t lit = shadowed ? 2 : 1;
    return variants_[(surface.material.unlit ? 0 : lit) * 2 + (surface.texture != Catalog::none ? 1 : 0)];
}

Result<> ScenePass::compileIfNew(const Catalog::Surface& surface, bool shadowed) {
    if (variantFor(surface, shadowed).program != 0) return {};
    const bool lit = !surface.material.unlit;
    const ShortText defines{lit ? "#define LIT\n" : "", lit && shadowed ? "#define SHADOWED\n" : "",
                            surface.texture != Catalog::none ? "#define TEXTURED\n" : ""};
    Result<GlObject> program = makeProgram(gl_, "surface.glsl", defines);
    if (!program) return fail(program.error());
    const GLint location = gl_.glGetUniformLocation(*program, "material");
    variantFor(surface, shadowed) = {std::move(*program), location};
    return {};
}

Result<> ScenePass::prepare(bool shadowed) {
    shadowed_ = shadowed;
    for (const Catalog::Surface& surface : catalog_.materials()) {
        Result<> compiled = compileIfNew(surface, false);
        if (compiled) compiled = compileIfNew(surface, shadowed);
        if (!compiled) return compiled;
    }
    if (background_ != 0) return {};
    Result<GlObject> program = makeProgram(gl_, "background.glsl");
    if (!program) return fail(program.error());
    background_ = std::move(*program);
    return {};
}

void ScenePass::draw(const DrawQueue& queue) {
    instances_.upload(queue.instances());
    const std::span<const Batch> batches = queue.batches();
    const auto firstBlended = std::partition_point(
        batches.begin(), batches.end(), [](const Batch& batch) { return batch.state.blend == Blend::opaque; });

    gl_.glEnable(GL_DEPTH_TEST);
    gl_.glDisable(GL_BLEND);
    drawBatches({batches.begin(), firstBlended});

    gl_.glDepthMask(GL_FALSE);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glUseProgram(background_);
    gl_.glBindVertexArray(noVertices_);
    gl_.glDrawArrays(GL_TRIANGLES, 0, 3);

    gl_.glEnable(GL_BLEND);
    drawBatches({firstBlended, batches.end()});
}

void ScenePass::drawBatches(std::span<const Batch> batches) {
    const DrawState* last = nullptr;
    for (const Batch& batch : batches) {
        const DrawState& state = batch.state;
        if (last == nullptr || state.material != last->material || state.blend != last->blend ||
            state.shadows != last->shadows) {
            useMaterial(state);
        }
        if (last == nullptr || state.mirrored != last->mirrored) gl_.glFrontFace(state.mirrored ? GL_CW : GL_CCW);
        drawBatch(gl_, assets_, instances_, batch);
        last = &state;
    }
}

void ScenePass::useMaterial(const DrawState& state) {
    const Catalog::Surface& surface = catalog_.materials()[state.material];
    const Material& material = surface.material;
    const Variant& variant = variantFor(surface, shadowed_ && state.shadows);
    const std::array<Color, 3> values{material.color, material.emissive,
                                      Color{material.specular, material.shininess,
                                            state.blend != Blend::opaque ? 1.f : 0.f,
                                            state.blend == Blend::additive ? 1.f : 0.f}};
    gl_.glUseProgram(variant.program);
    gl_.glUniform4fv(variant.materialLocation, values.size(), &values[0].r);
    gl_.set(GL_CULL_FACE, !material.twoSided);
    if (surface.texture != Catalog::none) gl_.glBindTexture(GL_TEXTURE_2D, assets_.texture(surface.texture));
}

} // namespace orrery
