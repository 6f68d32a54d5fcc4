// Exponential height fog. Surfaces and particles work it out in their own shaders, by shaders/fog/height.glsl, so it is
// right for each MSAA sample and behind glass. The sky gets it in a pass of its own.
#include "../views/render_view.hpp"

#include <algorithm>

namespace orrery {

EmbeddedFiles fogShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// shaders/fog/height.glsl declares the same fields. The default one is clear air.
struct HeightFogBlock {
    Color color{0, 0, 0, 0};
    Color glow{0, 0, 0, 0};
    float density = 0;
    float height = 0;
    float falloff = 0;
    float start = 0;

    static HeightFogBlock of(const HeightFog& fog, const Sun& sun) {
        HeightFogBlock block{.color = fog.color,
                             .glow = sun.color * fog.sunGlow,
                             .density = fog.density > 0 ? fog.density : 0,
                             .height = fog.height,
                             .falloff = fog.falloffHeight > 0 ? 1 / fog.falloffHeight : 0,
                             .start = fog.startDistance};
        block.color.a = std::clamp(fog.color.a, 0.f, 1.f);
        block.glow.a = 1 / (1 - exact::cos(radians(std::clamp(fog.glowDegrees, 1.f, 180.f))));
        return block;
    }
};

class HeightFogVolume final : public detail::RenderExtension {
public:
    explicit HeightFogVolume(RenderContext& context) : buffer_(context.gl, GlObject::Kind::buffer) {
        context.programs.addFiles(fogShaderFiles());
    }

    Result<> beginFrame(RenderContext& context) override {
        if (!context.list->scene.heightFog) return {};
        context.features |= feature::heightFog;
        useFog(context.gl, context.list->scene); // shadow maps declare the block too
        return {};
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if ((view.features & feature::heightFog) == 0) return {};
        const Gl& gl = context.gl;
        if (hook == RenderHook::beforeOpaque) useFog(gl, *view.scene);
        if (hook != RenderHook::afterSky || !view.scene->heightFog) return {};
        gl.glEnable(GL_DEPTH_TEST);
        gl.glDepthMask(GL_FALSE);
        gl.glEnable(GL_BLEND);
        context.programs.get("fog/sky.glsl", feature::heightFog).use(gl);
        context.drawFullScreen();
        return {};
    }

private:
    /// A view without the frame's fog has clear air, so that it needs no shaders of its own.
    void useFog(const Gl& gl, const detail::DrawList::Scene& scene) const {
        const HeightFogBlock block =
            scene.heightFog ? HeightFogBlock::of(*scene.heightFog, scene.sun) : HeightFogBlock{};
        gl.glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::heightFog), buffer_);
        gl.glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_DYNAMIC_DRAW);
    }

    GlObject buffer_;
};

} // namespace

void Frame::heightFog(const HeightFog& fog) {
    list_.scene.heightFog = fog;
    list_.need(detail::RenderPart::heightFog, makeRenderExtension<HeightFogVolume>);
}

} // namespace orrery
