#pragma once

#include "../gl/instance_stream.hpp"
#include "../gl/program.hpp"
#include "../materials/glass_layers.hpp"
#include "../materials/gpu_materials.hpp"

namespace orrery {

/// What a draw of glass gives. See materials/transparent_pass.cpp.
enum class GlassStep : std::uint8_t {
    refract, ///< its own light, and what it passes of a copy of the scene
    tint,    ///< the share of light that it passes, to multiply by
    reflect, ///< its own light, to add
};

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

    GpuMaterials materials;
    GlassLayers glassLayers;

    void setFilters(const RenderTools& tools) { materials.setFilters(tools); }

    /// Before drawing any of its batches.
    void upload(const DrawQueue& queue);

    /// Makes one draw call for each opaque or masked batch. `viewFeatures` are those that the frame has, and that a
    /// material may use.
    void drawOpaque(const DrawQueue& queue, Features viewFeatures);

    /// The others, from back to front.
    static std::span<const Batch> transparentBatches(const DrawQueue& queue);

    /// Leaves blending and the depth mask to the caller. With `culls`, even a two-sided material loses one face.
    void draw(std::span<const Batch> batches, Features viewFeatures, GlassStep step = {}, bool culls = false);

private:
    Program& programFor(const Catalog::Surface& surface, Features features);
    void useMaterial(const Batch& batch, const GpuMesh& mesh, Features viewFeatures, GlassStep step, bool culls);

    const Gl& gl_;
    const Catalog& catalog_;
    const GpuAssets& assets_;
    Programs& programs_;
    Catalog::Surface perfectMirror_;
    InstanceStream instances_;
    std::vector<Instance> staging_ = std::vector<Instance>(2048); ///< few enough to stay in the cache on their way
    DataTexture deforms_;
    bool overflowed_ = false;
};

} // namespace orrery
