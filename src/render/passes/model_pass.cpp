#include "model_pass.hpp"

#include <orrery/core/log.hpp>

#include <algorithm>

namespace orrery {
namespace {

// In the order of `Catalog::Map`.
constexpr std::array mapUnits{Unit::color, Unit::normal, Unit::emissive, Unit::metalRough, Unit::sphereMap};
constexpr std::array<Features, 5> mapFeatures{feature::colorMap, feature::normalMap, feature::emissiveMap,
                                              feature::metalRoughMap, feature::sphereMap};

Features featuresOf(const Catalog::Surface& surface, Features offered) {
    const Material& material = surface.material;
    Features own = material.blend == Blend::mask ? feature::masked : 0u;
    for (std::size_t map = 0; map < mapFeatures.size(); ++map)
        own |= surface.maps[map] != Catalog::none ? mapFeatures[map] : 0;
    const Features always = offered & (feature::ofMesh | feature::gBuffer | feature::depthOnly | feature::heightFog);
    if ((offered & feature::depthOnly) != 0)
        return always | (material.blend == Blend::mask ? own & (feature::masked | feature::colorMap) : 0);
    if (material.shading == Shading::unlit)
        return always | (own & (feature::masked | feature::colorMap | feature::emissiveMap));

    own |= material.shading == Shading::physical ? feature::pbr : feature::blinnPhong;
    if (material.reflection != Reflection::sphereMap) own &= ~feature::sphereMap;
    if (material.shading == Shading::physical || material.mirror > 0) {
        const bool live = material.reflection == Reflection::live && (offered & feature::probe) != 0;
        const Features cubeMap = offered & (live ? feature::probe : feature::sky);
        own |= feature::reflects | ((offered & feature::planarMirror) != 0 ? feature::planarMirror : cubeMap);
    }
    return always | own | (offered & feature::ofIndirectLight) |
           ((offered & feature::gBuffer) != 0 ? 0 : offered & feature::ofDirectLight);
}

auto firstTransparent(std::span<const Batch> batches) {
    return std::partition_point(batches.begin(), batches.end(),
                                [](const Batch& batch) { return batch.state.blend < Blend::alpha; });
}

} // namespace

ModelPass::ModelPass(const Gl& gl, const Catalog& catalog, const GpuAssets& assets, Programs& programs)
    : gl_(gl), catalog_(catalog), assets_(assets), programs_(programs), instances_(gl) {
    perfectMirror_.material = {.shading = Shading::physical, .metallic = 1, .roughness = 0};
    perfectMirror_.maps.fill(Catalog::none);
    perfectMirror_.premultiplied.fill(Catalog::none);

    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    constexpr GLenum maxAnisotropy = 0x84fe;
    const bool anisotropic = !gl.software && gl.has("GL_EXT_texture_filter_anisotropic");
    for (std::size_t i = 0; i < samplers_.size(); ++i) {
        samplers_[i] = {gl, GlObject::Kind::sampler};
        gl.glSamplerParameteri(samplers_[i], GL_TEXTURE_WRAP_S, wraps[i / 2]);
        gl.glSamplerParameteri(samplers_[i], GL_TEXTURE_WRAP_T, wraps[i / 2]);
        if (anisotropic && i % 2 == 0) gl.glSamplerParameteri(samplers_[i], maxAnisotropy, 8);
    }
}

void ModelPass::setFilters(const RenderTools& tools) {
    const std::pair wanted{tools.linearFilter, tools.mipmaps};
    if (std::exchange(filters_, wanted) == wanted) return;
    constexpr std::array<GLint, 6> filters{GL_NEAREST,
                                           GL_LINEAR,
                                           GL_NEAREST_MIPMAP_NEAREST,
                                           GL_LINEAR_MIPMAP_NEAREST,
                                           GL_NEAREST_MIPMAP_LINEAR,
                                           GL_LINEAR_MIPMAP_LINEAR};
    for (std::size_t i = 0; i < samplers_.size(); ++i) {
        gl_.glSamplerParameteri(samplers_[i], GL_TEXTURE_MAG_FILTER,
                                tools.linearFilter && i % 2 == 0 ? GL_LINEAR : GL_NEAREST);
        gl_.glSamplerParameteri(samplers_[i], GL_TEXTURE_MIN_FILTER,
                                filters[2 * static_cast<std::size_t>(tools.mipmaps) + (tools.linearFilter ? 1 : 0)]);
    }
}

Program& ModelPass::programFor(const Catalog::Surface& surface, Features features) {
    return programs_.get("surface.glsl", featuresOf(surface, features), surface.shader);
}

void ModelPass::prepare(Features viewFeatures) {
    const auto compile = [&](const Catalog::Surface& surface, Features features) {
        programFor(surface, features);
        programFor(surface, features & ~(feature::shadowed | feature::localShadows));
    };
    for (const Catalog::Surface& surface : catalog_.materials()) compile(surface, viewFeatures);
    for (const Catalog::Entry& model : catalog_.models()) {
        for (const Catalog::Piece& piece : model.pieces) {
            const Features deforms =
                (piece.skinned() ? feature::skinned : 0u) | (piece.morphed ? feature::morphed : 0u);
            if (deforms == 0) continue;
            compile(catalog_.materials()[piece.material], viewFeatures | deforms);
            for (const Catalog::Surface& replacement : catalog_.namedMaterials())
                compile(replacement, viewFeatures | deforms);
        }
    }
}

void ModelPass::prepareMirror(std::uint32_t material, Features viewFeatures) {
    const Catalog::Surface& surface = material != Catalog::none ? catalog_.materials()[material] : perfectMirror_;
    programFor(surface, viewFeatures);
    programFor(surface, viewFeatures | feature::planarMirror);
}

void ModelPass::upload(const DrawQueue& queue) {
    if (queue.deforms.size() > 1) {
        deforms_.upload(gl_, queue.deforms);
        bindTexture(gl_, Unit::deform, deforms_);
        if (queue.deforms.size() > deforms_.capacity() && !std::exchange(overflowed_, true))
            logWarning("a view has more joints than a texture can hold");
    }
    instances_.begin(queue.size());
    for (std::size_t first = 0; first < queue.size(); first += staging_.size())
        instances_.write(first, queue.copyInstances(first, staging_));
}

void ModelPass::drawOpaque(const DrawQueue& queue, Features viewFeatures) {
    gl_.glDepthMask(GL_TRUE);
    gl_.glDisable(GL_BLEND);
    draw({queue.batches().begin(), firstTransparent(queue.batches())}, viewFeatures);
}

void ModelPass::drawTransparent(const DrawQueue& queue, Features viewFeatures) {
    gl_.glDepthMask(GL_FALSE);
    gl_.glEnable(GL_BLEND);
    draw({firstTransparent(queue.batches()), queue.batches().end()}, viewFeatures);
}

void ModelPass::draw(std::span<const Batch> batches, Features viewFeatures) {
    gl_.glEnable(GL_DEPTH_TEST);
    const auto lookOf = [](const Batch& batch) {
        return std::tie(batch.state.material, batch.state.blend, batch.state.shadows, batch.bindings);
    };
    const Batch* last = nullptr;
    for (const Batch& batch : batches) {
        const GpuMesh& mesh = assets_.mesh(batch.state.mesh);
        if (last == nullptr || lookOf(batch) != lookOf(*last)) useMaterial(batch, mesh, viewFeatures);
        if (last == nullptr || batch.state.mirrored != last->state.mirrored)
            gl_.glFrontFace(batch.state.mirrored ? GL_CW : GL_CCW);
        gl_.glBindVertexArray(mesh.vertexArray);
        instances_.startAt(batch.firstInstance);
        mesh.draw(gl_, batch.instances);
        last = &batch;
    }
    for (const Unit unit : mapUnits) gl_.glBindSampler(static_cast<GLuint>(unit), 0);
}

void ModelPass::useMaterial(const Batch& batch, const GpuMesh& mesh, Features viewFeatures) {
    const DrawState& state = batch.state;
    const Catalog::Surface& surface =
        (batch.bindings & Batch::perfectMirror) != 0 ? perfectMirror_ : catalog_.materials()[state.material];
    const Material& m = surface.material;
    Features features = state.shadows ? viewFeatures : viewFeatures & ~(feature::shadowed | feature::localShadows);
    features |= mesh.features;
    if (batch.firstDeform() != 0)
        features |= ((batch.bindings & Batch::skinned) != 0 ? feature::skinned : 0u) |
                    (mesh.morphCount > 0 ? feature::morphed : 0u);
    if ((features & feature::morphed) != 0) bindTexture(gl_, Unit::morphs, mesh.morphs);
    if (batch.reflection() != 0) {
        features |= feature::planarMirror;
        bindTexture(gl_, Unit::reflection, reflections[batch.reflection() - 1]);
    }

    const auto premultiplied = [&](std::size_t map) { return surface.premultiplies(map, state.blend); };
    const bool pbr = m.shading == Shading::physical;
    programFor(surface, features)
        .use(gl_, {{"baseColorFactor", m.color},
                   {"emissiveFactor", Vec3{m.emissive.r, m.emissive.g, m.emissive.b}},
                   {"normalMapScale", m.normalScale},
                   {"glossFactors", pbr ? Vec2{m.metallic, m.roughness} : Vec2{m.specular, m.shininess}},
                   {"ambientFactor", m.ambient},
                   {"mirrorFactor", m.mirror},
                   {"isBlended", state.blend >= Blend::alpha},
                   {"isAdditive", state.blend == Blend::additive},
                   {"maskCutoff", m.maskCutoff},
                   {"takesShadows", state.shadows},
                   {"firstDeform", batch.firstDeform()},
                   {"morphCount", mesh.morphCount},
                   {"colorPremultiplied", premultiplied(CatalogSurface::colorMap)},
                   {"emissivePremultiplied", premultiplied(CatalogSurface::emissiveMap)},
                   {"shaderValues", m.values}});
    gl_.set(GL_CULL_FACE,
            !m.twoSided && (features & feature::depthOnly) == 0); // a single face casts a shadow from either side

    for (std::size_t map = 0; map < mapUnits.size(); ++map) {
        if (surface.maps[map] == Catalog::none) continue;
        const Wrap wrap = map == CatalogSurface::sphereMap ? Wrap::clamp : m.wrap;
        bindTexture(gl_, mapUnits[map],
                    assets_.texture(premultiplied(map) ? surface.premultiplied[map] : surface.maps[map]));
        gl_.glBindSampler(static_cast<GLuint>(mapUnits[map]),
                          samplers_[2 * static_cast<std::size_t>(wrap) + (m.pixelated ? 1 : 0)]);
    }
}

} // namespace orrery
