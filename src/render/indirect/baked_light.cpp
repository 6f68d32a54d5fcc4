// Gives the frame's grid of probes to every lit material. The method is in shaders/baked/.
#include "../views/render_view.hpp"
#include "gpu_grid.hpp"

namespace orrery {

EmbeddedFiles bakedShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// shaders/baked/grid.glsl declares the same fields.
struct BakedLightBlock {
    Vec4 originAndBrightness;
    Vec4 scale;
    Vec4 counts;
    Vec4 texel;
};

class BakedLighting final : public detail::RenderExtension {
public:
    explicit BakedLighting(RenderContext& context) : block_(context.gl, GlObject::Kind::buffer) {
        context.programs.addFiles(bakedShaderFiles());
    }

    Result<> beginFrame(RenderContext& context) override {
        const std::optional<BakedLight>& light = context.list->scene.bakedLight;
        if (!light || !light->grid) return {};
        const std::uint32_t position = context.assets.irradianceGrids.position(light->grid);
        if (position == detail::IdMap::none) {
            context.catalog.reportMissing("grid of baked light", light->grid);
            return {};
        }
        const IrradianceGrid& grid = context.assets.irradianceGrids.entries()[position].asset;
        const GpuGrid& gpu = uploaded(context, position);
        const BakedLightBlock block{{grid.origin + light->position, light->brightness},
                                    {1.f / grid.spacing, 0},
                                    {grid.counts, 0},
                                    {1.f / Vec3{gpu.size}, 0}};
        context.gl.glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::bakedLight), block_);
        context.gl.glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_DYNAMIC_DRAW);
        bindTexture(context.gl, Unit::irradianceGrid, gpu.texture, gpu.target);
        context.features |= feature::bakedLight;
        return {};
    }

private:
    /// Only the grid in use is on the GPU, since a game has one for each level.
    const GpuGrid& uploaded(const RenderContext& context, std::uint32_t position) {
        const auto& entry = context.assets.irradianceGrids.entries()[position];
        if (std::exchange(revision_, entry.revision) == entry.revision) return gpu_;
        const IrradianceGrid& grid = entry.asset;
        ORRERY_ASSERT(glm::clamp(grid.counts, 2, IrradianceGrid::maxSide) == grid.counts &&
                          grid.probes.size() == grid.indexOf(grid.counts - 1) + 1 &&
                          grid.probes.size() <= IrradianceGrid::maxProbes,
                      "An IrradianceGrid has 2 to 128 probes a side, and one for each place, up to 65,536");
        gpu_ = context.options.plainShading ? uploadAmbientCubes(context.gl, grid) : uploadProbeTiles(context.gl, grid);
        return gpu_;
    }

    GlObject block_;
    GpuGrid gpu_;
    std::uint32_t revision_ = 0; ///< no two assets on a shelf have the same
};

} // namespace

void Frame::bakedLight(const BakedLight& light) {
    list_.scene.bakedLight = light;
    list_.need(detail::RenderPart::bakedLight, makeRenderExtension<BakedLighting>);
}

} // namespace orrery
