// Bloom by dual filtering. It downsamples what is bright through a chain of buffers, and adds each back to the one
// above: Bjørge, "Bandwidth-Efficient Rendering", 2015. It takes no memory until a frame has bloom.
#include "per_view_size.hpp"

namespace orrery {

EmbeddedFiles bloomShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

class BloomFilter final : public detail::RenderExtension {
public:
    explicit BloomFilter(RenderContext& context) {
        context.programs.addFiles(bloomShaderFiles());
        context.finish.offered |= feature::bloom;
    }

    void prepare(RenderContext& context) override {
        for (const Features kind : {Features{0}, feature::brightPass, feature::upsample})
            context.programs.get(shader, kind);
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook != RenderHook::afterScene) return {};
        context.finish.bloom = 0;
        const bool brightOnly = context.tools.shown == RenderTools::Buffer::bright;
        if (!brightOnly && !(view.scene->bloom.strength > 0)) return {};
        context.countTime(RenderStage::blur);

        // Down to about ten rows at any size, so that the glow covers the same part of the picture.
        Chain& levels = chains_.of(view);
        std::size_t count = 0;
        for (Int2 size = glm::max(view.pixels / std::max(context.options.bloomDivisor, 1), 1);
             count < (brightOnly ? 1 : levels.size()) && (count == 0 || size.y >= 8); size = glm::max(size / 2, 1)) {
            if (Result<> resized = levels[count++].resize(context.gl, size, context.format); !resized) return resized;
        }
        filter(context, view, std::span{levels}.first(count));
        context.finish.bloom = levels[0].texture;
        context.countTime(RenderStage::bloom);
        return {};
    }

private:
    static constexpr std::string_view shader = "bloom/dual_filter.glsl";

    /// The first level ends up with as much light as was above the threshold.
    using Chain = std::array<Target, 8>;

    static void filter(RenderContext& context, const RenderView& view, std::span<const Target> levels) {
        const Gl& gl = context.gl;
        const auto step = [&](Features kind, const Target& from, const Target& to, float weight) {
            to.bind(gl);
            gl.glBindTexture(GL_TEXTURE_2D, from.texture);
            context.programs.get(shader, kind)
                .use(gl, {{"pixelSize", 1.f / Vec2{to.size}},
                          {"threshold", view.scene->bloom.threshold},
                          {"weight", weight}});
            context.drawFullScreen();
        };
        gl.glDisable(GL_DEPTH_TEST);
        gl.glDisable(GL_BLEND);
        step(feature::brightPass, view.targets->scene.light(), levels[0], 1);
        for (std::size_t i = 1; i < levels.size(); ++i) step(0, levels[i - 1], levels[i], 1);
        gl.glEnable(GL_BLEND);
        for (std::size_t i = levels.size() - 1; i > 0; --i) { // each level ends up with an equal share
            const auto below = static_cast<float>(levels.size() - i);
            step(feature::upsample, levels[i], levels[i - 1], below / (below + 1));
        }
    }

    PerViewSize<Chain> chains_;
};

[[maybe_unused]] const bool bloomIsLinked = prepareWhereLinked<BloomFilter>(detail::RenderPart::bloom);

} // namespace

void Frame::bloom(const Bloom& bloom) {
    list_.scene.bloom = bloom;
    list_.need(detail::RenderPart::bloom, makeRenderExtension<BloomFilter>);
}

} // namespace orrery
