#include "shadow_casters.hpp"

namespace orrery {

EmbeddedFiles pcfShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// Whether a material's depth can change though no asset does: by a shader, which knows the time and the camera, or by
/// a mask that a camera draws.
bool castsUnsteadily(const RenderContext& context, const Catalog::Surface& surface) {
    const bool masked = surface.material.blend == Blend::mask;
    if (surface.shader != Catalog::none) {
        const std::string_view source = context.assets.shaders.entries()[surface.shader].asset.source;
        const auto mentions = [&](std::string_view word) { return source.find(word) != std::string_view::npos; };
        if (masked || surface.glass || mentions("displace") || mentions("discard") || mentions("gl_FragDepth"))
            return true;
    }
    return masked && surface.material.texture &&
           std::any_of(context.list->views.begin(), context.list->views.end(),
                       [&](const CameraView& view) { return view.texture == surface.material.texture; });
}

/// Each is hashed apart from those before it, so that the processor can work on several at once.
template <class Floats> std::uint64_t hashOfBits(const Floats& floats) {
    Hasher hasher;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof floats / 8>>(floats))
        hasher.add(word);
    return hasher.value();
}

} // namespace

ShadowCasters::ShadowCasters(RenderContext& context, Viewpoint viewpoint) : context_(context) {
    viewpoint.kind = Viewpoint::Kind::shadowMap;
    queue_ = &context.collector.collect(viewpoint);
}

ShadowSignature ShadowCasters::signature(const Mat4& worldToShadow) const {
    const Assets& assets = context_.assets;
    const RenderTools& tools = context_.tools;
    Hasher hasher;
    if (queue_->size() > 0) hasher.add(worldToShadow, tools.wireframe); // an empty map is the same from anywhere
    for (const Batch& batch : queue_->batches()) {
        const Catalog::Surface& surface = context_.catalog.materials()[batch.state.material];
        if (castsUnsteadily(context_, surface)) return unknownShadow;
        const auto& mesh = context_.catalog.meshes()[batch.state.mesh];
        hasher.add(mesh.key, mesh.edits, batch.firstInstance, batch.instances, batch.bindings);
        if (batch.state.blend == Blend::mask || surface.glass)
            hasher.add(batch.state.material, assets.models.revision(), assets.materials.revision(),
                       assets.images.revision(), tools.linearFilter, tools.mipmaps);
    }
    std::array<Instance, 64> room; // NOLINT(cppcoreguidelines-pro-type-member-init): it is filled before it is read
    for (std::size_t first = 0; first < queue_->size(); first += room.size()) {
        for (const Instance& instance : queue_->copyInstances(first, room)) hasher.add(hashOfBits(instance.rows));
    }
    for (const Vec4& texel : queue_->deforms) hasher.add(hashOfBits(texel));
    return hasher.value();
}

void ShadowCasters::draw(const SceneBlock& block) const {
    context_.gl.glDepthMask(GL_TRUE);
    context_.gl.glClear(GL_DEPTH_BUFFER_BIT);
    context_.useBlock(block);
    context_.models.upload(*queue_);
    context_.models.drawOpaque(*queue_, feature::depthOnly);

    RenderStats& stats = context_.stats;
    ++stats.shadowTilesDrawn;
    stats.drawCalls += static_cast<int>(queue_->batches().size());
    for (const Batch& batch : queue_->batches())
        stats.triangles += batch.instances * context_.catalog.meshes()[batch.state.mesh].triangles();
}

GlObject makeShadowTexture(const Gl& gl, GLenum target, Unit unit) {
    GlObject texture{gl, GlObject::Kind::texture};
    bindTexture(gl, unit, texture, target);
    gl.glBindTexture(target, texture);
    gl.glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl.glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

void addShadowFilter(Programs& programs) {
    programs.addFiles(pcfShaderFiles());
}

} // namespace orrery
