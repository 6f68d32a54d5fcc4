#include "model_mask.hpp"

#include <algorithm>

namespace orrery {

EmbeddedFiles maskShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

constexpr std::string_view maskShader = "mask/model.glsl";

/// The copy gets all the room that the frame has, so it grows only when the frame does.
template <class T> void copyWithRoom(const std::vector<T>& from, std::vector<T>& to) {
    to.reserve(from.capacity());
    to.assign(from.begin(), from.end());
}

} // namespace

ModelMask::ModelMask(RenderContext& context) : collector_(context.catalog, nullptr), instances_(context.gl) {
    context.programs.addFiles(maskShaderFiles());
    marked_.models.reserve(1024);
}

void ModelMask::prepare(RenderContext& context) {
    context.programs.get(maskShader);
    for (const Catalog::Entry& model : context.catalog.models()) {
        for (const Catalog::Piece& piece : model.pieces)
            context.programs.get(maskShader,
                                 (piece.skinned() ? feature::skinned : 0u) | (piece.morphed ? feature::morphed : 0u));
    }
}

void ModelMask::add(const ModelDraw& draw, std::uint32_t number) {
    if (draw.look.tint.a < 1) return;
    marked_.models.push_back(draw);
    marked_.models.back().look.tint = {static_cast<float>(number & 0xffff), static_cast<float>(number >> 16), 0, 1};
}

void ModelMask::copyPoses(const detail::DrawList& frame) {
    copyWithRoom(frame.poses, marked_.poses);
    copyWithRoom(frame.partPoses, marked_.partPoses);
    copyWithRoom(frame.transforms, marked_.transforms);
    copyWithRoom(frame.weights, marked_.weights);
    copyWithRoom(frame.animators, marked_.animators);
}

Result<> ModelMask::draw(RenderContext& context, const RenderView& view, Target& target) {
    const Gl& gl = context.gl;
    if (Result<> resized = target.resize(gl, view.pixels, {GL_RGBA8}); !resized) return resized;

    copyPoses(*context.list);
    Viewpoint viewpoint = view.viewpoint;
    viewpoint.kind = Viewpoint::Kind::other;
    collector_.beginFrame(marked_);
    const DrawQueue& queue = collector_.collect(viewpoint);
    if (queue.deforms.size() > 1) deforms_.upload(gl, queue.deforms);
    instances_.begin(queue.size());
    for (std::size_t first = 0; first < queue.size(); first += staging_.size())
        instances_.write(first, queue.copyInstances(first, staging_));

    constexpr std::array<float, 4> unmarked{};
    target.bind(gl);
    gl.glClearBufferfv(GL_COLOR, 0, unmarked.data());
    gl.glDisable(GL_DEPTH_TEST);
    gl.glDisable(GL_BLEND);
    gl.glDisable(GL_CULL_FACE);
    bindTexture(gl, Unit::scratch2, deforms_);
    drawBatches(context, queue);
    bindTexture(gl, Unit::scratch2, 0);
    bindTexture(gl, Unit::scratch1, target.texture);
    return {};
}

void ModelMask::drawBatches(RenderContext& context, const DrawQueue& queue) {
    const Gl& gl = context.gl;
    for (const Batch& batch : queue.batches()) {
        const GpuMesh& mesh = context.gpuAssets.mesh(batch.state.mesh);
        if (batch.state.blend >= Blend::alpha || (mesh.features & feature::points) != 0) continue;
        const bool morphed = batch.firstDeform() != 0 && mesh.morphCount > 0;
        const bool skinned = (batch.bindings & Batch::skinned) != 0;
        if (morphed) bindTexture(gl, Unit::morphs, mesh.morphs);
        context.programs.get(maskShader, (skinned ? feature::skinned : 0u) | (morphed ? feature::morphed : 0u))
            .use(gl, {{"firstDeform", batch.firstDeform()},
                      {"morphCount", mesh.morphCount},
                      {"multisampled", isMultisampled(context.options)}});
        gl.glBindVertexArray(mesh.vertexArray);
        instances_.startAt(batch.firstInstance);
        mesh.draw(gl, batch.instances);
        ++context.stats.drawCalls;
    }
}

} // namespace orrery
