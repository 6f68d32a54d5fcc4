// Chooses which of shaders/tone/mappers.glsl a view is finished with. The standard tone mapper needs none of this.
#include "../views/render_view.hpp"

namespace orrery {

EmbeddedFiles toneShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

class ToneMappers final : public detail::RenderExtension {
public:
    explicit ToneMappers(RenderContext& context) { context.programs.addFiles(toneShaderFiles()); }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        // In the order of `ToneMapper`.
        static constexpr std::array defines{
            ShaderDefines{},
            ShaderDefines{"#define ORRERY_PBR_NEUTRAL\n#define ORRERY_TONE_MAPPER orreryPbrNeutral\n"},
            ShaderDefines{"#define ORRERY_AGX\n#define ORRERY_TONE_MAPPER orreryAgx\n"},
            ShaderDefines{"#define ORRERY_ACES\n#define ORRERY_TONE_MAPPER orreryAces\n"},
            ShaderDefines{"#define ORRERY_REINHARD\n#define ORRERY_TONE_MAPPER orreryReinhard\n"},
            ShaderDefines{"#define ORRERY_TONE_MAPPER vec3\n"},
        };
        if (hook != RenderHook::afterScene) return {};
        const Exposure& exposure = view.scene->exposure;
        const auto chosen = static_cast<std::size_t>(exposure.toneMapper);
        ORRERY_ASSERT(chosen < defines.size(), "Exposure::toneMapper is not a ToneMapper");
        context.finish.toneMapper = defines[exposure.toneMapping.value_or(true) ? chosen : 0];
        return {};
    }
};

} // namespace

void Frame::needToneMappers() {
    list_.need(detail::RenderPart::toneMappers, makeRenderExtension<ToneMappers>);
}

} // namespace orrery
