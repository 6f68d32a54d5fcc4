#include "model_pass.hpp"

#include <orrery/core/log.hpp>

#include <algorithm>

namespace orrery {
namespace {

Features reflectionFeaturesOf(const Catalog::Surface& surface, Features offered) {
    const Material& material = surface.material;
    if (material.shading != Shading::physical && !(material.mirror > 0)) return 0;
    if ((offered & feature::planarMirror) != 0) return feature::reflects | feature::planarMirror;
    const bool live = material.reflection == Reflection::live && (offered & feature::probe) != 0;
    return feature::reflects | (live ? feature::probe : 0) | (offered & feature::reflectionProbes) |
           (surface.maps[CatalogSurface::sphereMap] != Catalog::none ? feature::sphereMap : 0);
}

/// Those of the offered features that the material has a use for, and its own.
Features featuresOf(const Catalog::Surface& surface, Features offered) {
    const Material& material = surface.material;
    const MaterialPlan& plan = surface.plan;
    const bool depthOnly = (offered & feature::depthOnly) != 0;
    if (depthOnly || !plan.readsTangents) offered &= ~feature::tangents;
    if (!plan.readsSecondUvs) offered &= ~feature::secondUvs;
    if (surface.glass) offered &= ~(feature::gBuffer | feature::ambientOcclusion);

    const Features always = (offered & (feature::ofMesh | feature::gBuffer | feature::depthOnly | feature::heightFog)) |
                            (material.blend == Blend::mask ? feature::masked : 0);
    if (depthOnly || material.shading == Shading::unlit) return always;

    const bool litLater = (offered & feature::gBuffer) != 0 && !plan.layered;
    return always | (material.shading == Shading::physical ? feature::pbr : feature::blinnPhong) |
           reflectionFeaturesOf(surface, offered) |
           (offered & (feature::sky | feature::bakedLight | feature::ambientOcclusion)) |
           (litLater ? 0 : offered & feature::ofDirectLight);
}

} // namespace

ModelPass::ModelPass(const Gl& gl, const Catalog& catalog, const GpuAssets& assets, Programs& programs)
    : materials(gl, catalog, assets), gl_(gl), catalog_(catalog), assets_(assets), programs_(programs), instances_(gl) {
    perfectMirror_.material = {.shading = Shading::physical, .metallic = 1, .roughness = 0};
    perfectMirror_.maps.fill(Catalog::none);
    perfectMirror_.premultiplied.fill(Catalog::none);
}

Program& ModelPass::programFor(const Catalog::Surface& surface, Features features) {
    const auto& [text, id] = (features & feature::depthOnly) != 0 ? surface.plan.depthOnly : surface.plan.shaded;
    ShaderDefines defines;
    defines.text = text;
    defines.id = id;
    return programs_.get("surface.glsl", featuresOf(surface, features), surface.shader, defines);
}

void ModelPass::prepare(Features viewFeatures) {
    const auto compile = [&](const Catalog::Surface& surface, Features features) {
        programFor(surface, features);
        programFor(surface, features & ~(feature::shadowed | feature::localShadows));
    };
    const std::span surfaces = catalog_.materials();
    const auto compileNamed = [&](Features features) {
        for (const Catalog::Surface& replacement : catalog_.namedMaterials()) compile(replacement, features);
    };
    compileNamed(viewFeatures);
    compile(surfaces.back(), viewFeatures); // the placeholder's
    const auto compilePiece = [&](const Catalog::Piece& piece, Features features) {
        compile(surfaces[piece.material], features);
        for (const auto& variant : surfaces[piece.material].variants) compile(surfaces[variant.material], features);
        if (features != viewFeatures) compileNamed(features);
    };
    for (const Catalog::Entry& model : catalog_.models()) {
        for (const Catalog::Piece& piece : model.pieces) {
            const Features features = viewFeatures | assets_.mesh(piece.mesh).features |
                                      (piece.skinned() ? feature::skinned : 0) | (piece.morphed ? feature::morphed : 0);
            compilePiece(piece, features);
            if (piece.fades) compilePiece(piece, features | feature::lodFade);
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

std::span<const Batch> ModelPass::transparentBatches(const DrawQueue& queue) {
    const std::span all = queue.batches();
    return {std::partition_point(all.begin(), all.end(),
                                 [](const Batch& batch) { return batch.state.blend < Blend::alpha; }),
            all.end()};
}

void ModelPass::drawOpaque(const DrawQueue& queue, Features viewFeatures) {
    gl_.glDepthMask(GL_TRUE);
    gl_.glDisable(GL_BLEND);
    draw({queue.batches().begin(), transparentBatches(queue).begin()}, viewFeatures);
}

void ModelPass::draw(std::span<const Batch> batches, Features viewFeatures, GlassStep step, bool culls) {
    gl_.glEnable(GL_DEPTH_TEST);
    const auto lookOf = [&](const Batch& batch) {
        const GpuMesh& mesh = assets_.mesh(batch.state.mesh);
        return std::tie(batch.state.material, batch.state.blend, batch.state.shadows, batch.bindings, mesh.features,
                        mesh.morphCount);
    };
    const Batch* last = nullptr;
    for (const Batch& batch : batches) {
        const GpuMesh& mesh = assets_.mesh(batch.state.mesh);
        if (last == nullptr || lookOf(batch) != lookOf(*last)) useMaterial(batch, mesh, viewFeatures, step, culls);
        if (last == nullptr || batch.state.mirrored != last->state.mirrored)
            gl_.glFrontFace(batch.state.mirrored ? GL_CW : GL_CCW);
        if (mesh.morphCount > 0) bindTexture(gl_, Unit::morphs, mesh.morphs);
        gl_.glBindVertexArray(mesh.vertexArray);
        instances_.startAt(batch.firstInstance);
        mesh.draw(gl_, batch.instances);
        last = &batch;
    }
    materials.unbindSamplers();
}

void ModelPass::useMaterial(const Batch& batch, const GpuMesh& mesh, Features viewFeatures, GlassStep step,
                            bool culls) {
    const DrawState& state = batch.state;
    const bool perfectMirror = (batch.bindings & Batch::perfectMirror) != 0;
    const Catalog::Surface& surface = perfectMirror ? perfectMirror_ : catalog_.materials()[state.material];
    const Material& m = surface.material;
    Features features = state.shadows ? viewFeatures : viewFeatures & ~(feature::shadowed | feature::localShadows);
    features |= mesh.features;
    if (batch.firstDeform() != 0)
        features |= ((batch.bindings & Batch::skinned) != 0 ? feature::skinned : 0u) |
                    (mesh.morphCount > 0 ? feature::morphed : 0u);
    if (batch.reflection() != 0) {
        features |= feature::planarMirror;
        bindTexture(gl_, Unit::reflection, reflections[batch.reflection() - 1]);
    }

    const Blend blend = surface.glass ? m.blend : state.blend; // glass is queued as blended, whatever it is
    if (!perfectMirror) materials.bind(state.material, blend);
    const auto premultiplied = [&](std::size_t map) { return surface.premultiplies(map, blend); };
    const bool pbr = m.shading == Shading::physical;
    programFor(surface, features)
        .use(gl_, {{"baseColorFactor", m.color},
                   {"emissiveFactor", Vec3{m.emissive.r, m.emissive.g, m.emissive.b}},
                   {"normalMapScale", m.normalScale},
                   {"glossFactors", pbr ? Vec2{m.metallic, m.roughness} : Vec2{m.specular, m.shininess}},
                   {"ambientFactor", m.ambient},
                   {"mirrorFactor", m.mirror},
                   {"isBlended", blend >= Blend::alpha},
                   {"isAdditive", blend == Blend::additive},
                   {"maskCutoff", m.maskCutoff},
                   {"takesShadows", state.shadows},
                   {"firstDeform", batch.firstDeform()},
                   {"morphCount", mesh.morphCount},
                   {"colorPremultiplied", premultiplied(CatalogSurface::colorMap)},
                   {"emissivePremultiplied", premultiplied(CatalogSurface::emissiveMap)},
                   {"glassStep", static_cast<int>(step)},
                   {"shaderValues", m.values}});
    // A single face casts a shadow from either side. The depth for ambient occlusion is what a camera sees.
    const bool castsShadow = (features & (feature::depthOnly | feature::ambientOcclusion)) == feature::depthOnly;
    gl_.set(GL_CULL_FACE, (culls || !m.twoSided) && !castsShadow);
}

} // namespace orrery
