#pragma once

#include "../resources/gpu_assets.hpp"

namespace orrery {

class RenderContext;

/// What the catalog's materials keep on the GPU besides their textures: samplers, uniform blocks, and an array texture
/// for each that has more maps than samplers.
class GpuMaterials {
public:
    GpuMaterials(const Gl& gl, const Catalog& catalog, const GpuAssets& assets);

    /// Call it outside any view, when the catalog has changed and its textures are on the GPU.
    void refresh(RenderContext& context);

    void setFilters(const RenderTools& tools);

    /// Binds the maps and the block of one of the catalog's materials, for a draw with this blend mode.
    void bind(std::uint32_t material, Blend blend);

    /// Other passes sample these units with their textures' own settings.
    void unbindSamplers();

private:
    struct Stored {
        GLintptr blockOffset = 0;
        GlObject array;
    };

    void bindMap(Unit unit, GLuint texture, MapSampler sampler, GLenum target = GL_TEXTURE_2D);
    GlObject makeArray(RenderContext& context, const Catalog::Surface& surface);

    const Gl& gl_;
    const Catalog& catalog_;
    const GpuAssets& assets_;
    GlObject blocks_;
    std::vector<Stored> stored_; ///< by the material's number
    std::array<GlObject, MapSampler::count> samplers_;
    std::uint32_t unitsWithSamplers_ = 0; ///< a bit for each
    std::optional<std::pair<bool, RenderTools::Mipmaps>> filters_;
};

} // namespace orrery
