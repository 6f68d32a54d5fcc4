#include "gpu_materials.hpp"

#include "../views/render_context.hpp"
#include "material_block.hpp"

#include <bit>

namespace orrery {
namespace {

// In the order of the samplers' names in material_plan.cpp.
constexpr std::array<Unit, MaterialPlan::maxSamplers> mapUnits{Unit::color,      Unit::normal,    Unit::emissive,
                                                               Unit::metalRough, Unit::layerMap0, Unit::layerMap1,
                                                               Unit::layerMap2,  Unit::layerMap3};

} // namespace

GpuMaterials::GpuMaterials(const Gl& gl, const Catalog& catalog, const GpuAssets& assets)
    : gl_(gl), catalog_(catalog), assets_(assets), blocks_(gl, GlObject::Kind::buffer) {
    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    constexpr GLenum maxAnisotropy = 0x84fe;
    const bool anisotropic = !gl.software && gl.has("GL_EXT_texture_filter_anisotropic");
    for (std::size_t i = 0; i < samplers_.size(); ++i) {
        samplers_[i] = {gl, GlObject::Kind::sampler};
        gl.glSamplerParameteri(samplers_[i], GL_TEXTURE_WRAP_S, wraps[i / 6]);
        gl.glSamplerParameteri(samplers_[i], GL_TEXTURE_WRAP_T, wraps[i / 2 % 3]);
        if (anisotropic && i % 2 == 0) gl.glSamplerParameteri(samplers_[i], maxAnisotropy, 8);
    }
    setFilters({});
}

void GpuMaterials::setFilters(const RenderTools& tools) {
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

void GpuMaterials::refresh(RenderContext& context) {
    const std::span surfaces = catalog_.materials();
    stored_ = std::vector<Stored>(surfaces.size());
    GLsizeiptr size = 0;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        stored_[i].blockOffset = size;
        if (surfaces[i].plan.hasBlock) size += sizeof(MaterialBlock);
        if (surfaces[i].plan.hasArray()) stored_[i].array = makeArray(context, surfaces[i]);
    }
    gl_.glBindBuffer(GL_UNIFORM_BUFFER, blocks_);
    gl_.glBufferData(GL_UNIFORM_BUFFER, size, nullptr, GL_STATIC_DRAW);
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        if (!surfaces[i].plan.hasBlock) continue;
        const MaterialBlock block = MaterialBlock::of(surfaces[i].material);
        gl_.glBufferSubData(GL_UNIFORM_BUFFER, stored_[i].blockOffset, sizeof block, &block);
    }
}

/// Each map is drawn into its layer through its own sampler, at the size of the largest.
GlObject GpuMaterials::makeArray(RenderContext& context, const Catalog::Surface& surface) {
    const std::span layers = std::span{surface.plan.bindings}.subspan(surface.plan.ownSamplers());
    Int2 size{1};
    for (const MaterialPlan::Binding& layer : layers)
        size = glm::max(size, catalog_.textures()[surface.maps[layer.map]].data->size());
    size = glm::min(size, std::min(gl_.limits.textureSide, gl_.limits.renderbufferSide));

    GlObject array{gl_, GlObject::Kind::texture};
    gl_.glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    gl_.glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, size.x, size.y, static_cast<GLsizei>(layers.size()), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
    const GlObject framebuffer = makeFramebuffer(gl_, {0}, 0);
    gl_.glViewport(0, 0, size.x, size.y);
    gl_.glDisable(GL_BLEND);
    context.useBlock({});
    context.programs.get("map_layer.glsl").use(gl_);
    for (GLint number = 0; const MaterialPlan::Binding& layer : layers) {
        gl_.glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array, 0, number++);
        bindMap(Unit::color, assets_.texture(surface.maps[layer.map]), layer.sampler);
        context.drawFullScreen();
    }
    unbindSamplers();
    gl_.glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    gl_.glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
    return array;
}

void GpuMaterials::bindMap(Unit unit, GLuint texture, MapSampler sampler, GLenum target) {
    bindTexture(gl_, unit, texture, target);
    gl_.glBindSampler(static_cast<GLuint>(unit), samplers_[sampler.number()]);
    unitsWithSamplers_ |= 1u << static_cast<GLuint>(unit);
}

void GpuMaterials::bind(std::uint32_t material, Blend blend) {
    const Catalog::Surface& surface = catalog_.materials()[material];
    const MaterialPlan& plan = surface.plan;
    for (std::size_t i = 0; i < plan.ownSamplers(); ++i) {
        const auto [map, sampler] = plan.bindings[i];
        bindMap(mapUnits[i],
                assets_.texture(surface.premultiplies(map, blend) ? surface.premultiplied[map] : surface.maps[map]),
                sampler);
    }
    if (plan.hasArray()) bindMap(mapUnits.back(), stored_[material].array, {}, GL_TEXTURE_2D_ARRAY);
    if (const std::uint32_t matcap = surface.maps[CatalogSurface::sphereMap]; matcap != Catalog::none)
        bindMap(Unit::sphereMap, assets_.texture(matcap), {Wrap::clamp, Wrap::clamp, surface.material.pixelated});
    if (plan.hasBlock)
        gl_.glBindBufferRange(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::material), blocks_,
                              stored_[material].blockOffset, sizeof(MaterialBlock));
}

void GpuMaterials::unbindSamplers() {
    for (; unitsWithSamplers_ != 0; unitsWithSamplers_ &= unitsWithSamplers_ - 1)
        gl_.glBindSampler(static_cast<GLuint>(std::countr_zero(unitsWithSamplers_)), 0);
}

} // namespace orrery
