// Keeps colour tables on the GPU, for shaders/grading/table.glsl: Selan, "Using Lookup Tables to Accelerate Color
// Transformations", GPU Gems 2, 2005.
#include "../views/render_view.hpp"

#include <orrery/core/log.hpp>

#include <algorithm>

namespace orrery {

EmbeddedFiles gradingShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// The table's curves and its cube's domain, as one set of curves from 0 to 1.
GlObject uploadGradingCurves(const Gl& gl, const ColorTable& table) {
    constexpr int texels = 2041; // eight to each step of a screen's 255, and within the 2,048 of every GPU
    const bool hasCube = table.cubeSide() > 0;
    const Vec3 low = hasCube ? table.cube.domainMin : Vec3{0};
    const Vec3 extent = hasCube ? table.cube.domainMax - low : Vec3{1};
    std::vector<Vec3> changes(texels);
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const Vec3 input{static_cast<float>(i) / (texels - 1)};
        changes[i] = glm::clamp((table.applyCurves(input) - low) / extent, 0.f, 1.f) - input;
    }
    GlObject texture = makeTexture(gl, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, texels, 1, 0, GL_RGB, GL_FLOAT, changes.data());
    gl.glBindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

GlObject uploadGradingCube(const Gl& gl, const ColorTable& table) {
    const int side = table.cubeSide();
    std::vector<Vec3> changes(side > 0 ? static_cast<std::size_t>(side * side * side) : 1, Vec3{0});
    for (int i = 0; i < side * side * side; ++i) {
        const Vec3 input = Vec3{i % side, i / side % side, i / side / side} / static_cast<float>(side - 1);
        changes[static_cast<std::size_t>(i)] = table.cube.entries[static_cast<std::size_t>(i)] - input;
    }
    GlObject texture{gl, GlObject::Kind::texture};
    gl.glBindTexture(GL_TEXTURE_3D, texture);
    gl.glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : std::array<GLenum, 3>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        gl.glTexParameteri(GL_TEXTURE_3D, axis, GL_CLAMP_TO_EDGE);
    const int texels = std::max(side, 1);
    gl.glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB16F, texels, texels, texels, 0, GL_RGB, GL_FLOAT, changes.data());
    gl.glBindTexture(GL_TEXTURE_3D, 0);
    return texture;
}

struct GpuColorTable {
    std::uint32_t revision = 0; ///< of the asset
    GlObject curves{};          ///< 0 where they would change nothing
    GlObject cube{};            ///< 0 for an image that is no table

    static GpuColorTable of(const Gl& gl, const ColorTable& table, std::uint32_t revision) {
        const bool plain =
            table.curves.entries.empty() && table.cube.domainMin == Vec3{0} && table.cube.domainMax == Vec3{1};
        return {revision, plain ? GlObject{} : uploadGradingCurves(gl, table), uploadGradingCube(gl, table)};
    }
};

class ColorGrader final : public detail::RenderExtension {
public:
    explicit ColorGrader(RenderContext& context) {
        context.programs.addFiles(gradingShaderFiles());
        context.finish.offered |= feature::colorGrading;
    }

    Result<> beginFrame(RenderContext& context) override {
        const auto& entries = context.assets.colorTables.entries();
        tables_.resize(entries.size());
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (tables_[i].revision != entries[i].revision)
                tables_[i] = GpuColorTable::of(context.gl, entries[i].asset, entries[i].revision);
        }
        return {};
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook != RenderHook::afterScene) return {};
        context.finish.grading = {0, 0};
        const ColorGrading grading = view.scene->grading.value_or(ColorGrading{});
        const GpuColorTable* table = grading.table ? find(context, grading.table) : nullptr;
        if (table == nullptr || table->cube == 0) return {};
        bindTexture(context.gl, Unit::colorTable, table->cube, GL_TEXTURE_3D);
        bindTexture(context.gl, Unit::scratch0, table->curves);
        context.finish.grading = {std::min(grading.strength, 1.f), table->curves != 0 ? 1 : 0};
        return {};
    }

private:
    const GpuColorTable* find(RenderContext& context, Id name) {
        if (const std::uint32_t table = context.assets.colorTables.position(name); table != detail::IdMap::none)
            return &tables_[table];
        const std::uint32_t image = context.assets.images.position(name);
        if (image == detail::IdMap::none) {
            context.catalog.reportMissing("colour table", name);
            return nullptr;
        }
        strips_.resize(context.assets.images.entries().size());
        const auto& entry = context.assets.images.entries()[image];
        if (strips_[image].revision != entry.revision) {
            const Result<ColorTable> table = ColorTable::fromStrip(entry.asset, concat("the image \"", name, "\""));
            if (!table) logWarning(table.error().message);
            strips_[image] =
                table ? GpuColorTable::of(context.gl, *table, entry.revision) : GpuColorTable{entry.revision};
        }
        return &strips_[image];
    }

    std::vector<GpuColorTable> tables_; ///< by position on the shelf
    std::vector<GpuColorTable> strips_; ///< by position among the images
};

[[maybe_unused]] const bool gradingIsLinked = prepareWhereLinked<ColorGrader>(detail::RenderPart::colorGrading);

} // namespace

void Frame::colorGrading(const ColorGrading& grading) {
    list_.scene.grading = grading;
    list_.need(detail::RenderPart::colorGrading, makeRenderExtension<ColorGrader>);
}

} // namespace orrery
