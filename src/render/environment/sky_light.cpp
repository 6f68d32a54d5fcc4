// The frame's sky, as the background and as image-based light.
#include "../views/render_view.hpp"
#include "ggx_levels.hpp"
#include "gpu_sky.hpp"

namespace orrery {

EmbeddedFiles skyShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// shaders/sky/block.glsl declares the same fields, and explains them.
struct SkyBlock {
    Vec4 gain{0};
    Vec4 turn{0};
    Mat4 lampDirections{0};
    Mat4 lampColors{0};
    Mat4 products{0};
    Vec4 lastProduct{0};

    bool operator==(const SkyBlock&) const = default;
};

class SkyLight final : public detail::RenderExtension {
public:
    explicit SkyLight(RenderContext& context) : buffer_(context.gl, GlObject::Kind::buffer) {
        context.programs.addFiles(skyShaderFiles());
        context.programs.addFiles(ggxShaderFiles());
        upload(context.gl);

        // An effect that was compiled before now has a `sceneSky` that knows only the background.
        for (std::uint32_t shader = 0; shader < context.assets.shaders.entries().size(); ++shader) {
            if (context.programs.isEffect(shader)) context.programs.forget();
        }
    }

    Result<> beginFrame(RenderContext& context) override {
        const detail::DrawList::Scene& scene = context.list->scene;
        const std::uint32_t position = context.assets.skies.position(scene.sky);
        if (position == detail::IdMap::none) {
            if (scene.sky) context.catalog.reportMissing("sky", scene.sky);
            return {};
        }
        const GpuSky& sky = skyAt(context, position);
        bindTexture(context.gl, Unit::sky, sky.cube, GL_TEXTURE_CUBE_MAP);
        context.features |= feature::sky;
        lastLevel_ = lastGgxLevel(sky.side);

        const Mat3 turn = glm::mat3_cast(exact::angleAxis(radians(scene.skyTurnDegrees), up));
        constexpr float wideningUnderSun = 0.025f; // with more, a small mirror ball is hazier than in a path tracer
        const float widening = context.assets.skies.entries()[position].asset.isHdr() ? wideningUnderSun : 1;
        SkyBlock block{.gain = {sky.gain * scene.skyBrightness, sky.side}, .turn = {turn[0].x, turn[0].z, widening, 0}};
        if (!scene.ambient) addIrradiance(sky.irradiance, turn, scene.skyBrightness, block);
        if (std::exchange(block_, block) != block) upload(context.gl);
        return {};
    }

    /// A sky is prefiltered when a frame first shows it, or here, so that a change of sky does not stop play.
    void prepare(RenderContext& context) override {
        for (std::uint32_t i = 0; i < context.assets.skies.entries().size(); ++i) skyAt(context, i);
    }

    void setUp(const RenderContext& context, RenderView& view) override {
        if ((context.features & feature::sky) == 0) return;
        view.block.skyLevels = static_cast<float>(lastLevel_);
        if (!view.scene->ambient) view.block.ambient = firstOrder_;
    }

private:
    struct Entry {
        GpuSky sky;
        std::uint32_t revision = 0;
    };

    const GpuSky& skyAt(const RenderContext& context, std::uint32_t position) {
        const auto& shelved = context.assets.skies.entries();
        skies_.resize(shelved.size());
        if (skies_[position].revision != shelved[position].revision)
            skies_[position] = {GpuSky::of(context.gl, shelved[position].asset), shelved[position].revision};
        return skies_[position].sky;
    }

    void addIrradiance(const SkyIrradiance& light, const Mat3& turn, float gain, SkyBlock& block) {
        const Mat3 slopes = light.slopes * glm::transpose(turn) * gain;
        firstOrder_ = {{{slopes[0], 0}, {slopes[1], 0}, {slopes[2], 0}, {light.mean * gain, 0}}};
        for (int i = 0; i < 4; ++i) {
            const SkyIrradiance::Lamp& lamp = light.lamps[static_cast<std::size_t>(i)];
            block.lampDirections[i] = {turn * lamp.direction, 0};
            block.lampColors[i] = {lamp.color * gain, 0};
        }
        for (int channel = 0; channel < 3; ++channel) {
            const Mat3 c = turn * light.curvatures[static_cast<std::size_t>(channel)] * glm::transpose(turn) * gain;
            for (int axis = 0; axis < 3; ++axis) block.products[axis][channel] = 2 * c[axis][(axis + 1) % 3];
            block.products[3][channel] = c[0][0]; // the diagonal sums to 0, which gives that of z
            block.lastProduct[channel] = c[1][1];
        }
    }

    void upload(const Gl& gl) const {
        gl.glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::environment), buffer_);
        gl.glBufferData(GL_UNIFORM_BUFFER, sizeof block_, &block_, GL_DYNAMIC_DRAW);
    }

    std::vector<Entry> skies_;
    GlObject buffer_;
    SkyBlock block_;
    std::array<Vec4, 4> firstOrder_{};
    int lastLevel_ = 0;
};

} // namespace

void Frame::sky(Id name, float brightness, float turnDegrees) {
    list_.scene.sky = name;
    list_.scene.skyBrightness = brightness;
    list_.scene.skyTurnDegrees = turnDegrees;
    list_.need(detail::RenderPart::sky, makeRenderExtension<SkyLight>);
}

} // namespace orrery
