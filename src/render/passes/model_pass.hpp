#pragma once

#include "../gl/instance_stream.hpp"
#include "../gl/program.hpp"
#include "../resources/gpu_assets.hpp"
#include "../visibility/draw_queue.hpp"

namespace orrery {

/// Draws batches of models for any kind of view: lit, into the G-buffer, or as depth alone.
class ModelPass {
public:
    ModelPass(const Gl& gl, const Catalog& catalog, const GpuAssets& assets, Programs& programs);

    /// Compiles what any model of the catalog needs in a view with these features, so that nothing is compiled when it
    /// first comes into sight.
    void prepare(Features viewFeatures);

    /// Compiles what a planar mirror needs, with its reflection and without. `material` is `Catalog::none` for a
    /// perfect one.
    void prepareMirror(std::uint32_t material, Features viewFeatures);

    /// The textures of the planar reflections of the view that is drawn next.
    std::array<GLuint, PlanarMirror::maxPerView> reflections{};

    void setFilters(const RenderTools& tools);

    /// Before drawing any of its batches.
    void upload(const DrawQueue& queue);

    /// Each makes one draw call for each batch. `viewFeatures` are those that the frame has, and that a material may
    /// use.
    void drawOpaque(const DrawQueue& queue, Features viewFeatures);
    void drawTransparent(const DrawQueue& queue, Features viewFeatures);

private:
    Program& programFor(const Catalog::Surface& surface, Features features);
    void draw(std::span<const Batch> batches, Features viewFeatures);
    void useMaterial(const Batch& batch, const GpuMesh& mesh, Features viewFeatures);

    const Gl& gl_;
    const Catalog& catalog_;
    const GpuAssets& assets_;
    Programs& programs_;
    Catalog::Surface perfectMirror_;
    InstanceStream instances_;
    std::vector<Instance> staging_ = std::vector<Instance>(2048); ///< few enough to stay in the cache on their way
    DataTexture deforms_;
    bool overflowed_ = false;
    std::array<GlObject, 6> samplers_; ///< by wrap, smooth and pixelated
    std::optional<std::pair<bool, RenderTools::Mipmaps>> filters_;
};

} // namespace orrery
