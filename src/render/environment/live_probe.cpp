// The frame's `Probe`. Its faces take turns to be drawn and prefiltered, so that a frame pays for only some.
#include "probe_capture.hpp"

#include <algorithm>

namespace orrery {
namespace {

class LiveProbe final : public detail::RenderExtension {
public:
    explicit LiveProbe(RenderContext& context)
        : capture_(context, settingsFor(context.options)),
          cube_(ProbeCapture::makeCube(context, capture_.side(), capture_.lastLevel())) {
        bindTexture(context.gl, Unit::probe, cube_, GL_TEXTURE_CUBE_MAP);
    }

    Result<> beginFrame(RenderContext& context) override {
        if (context.list->scene.probe) context.features |= feature::probe;
        return {};
    }

    void setUp(const RenderContext&, RenderView& view) override {
        view.block.probeLevels = static_cast<float>(capture_.lastLevel());
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& camera) override {
        if (hook != RenderHook::beforeCameras) return {};
        const std::optional<Probe>& probe = camera.scene->probe;
        const bool isWhole = std::exchange(isWhole_, probe.has_value());
        if (!probe) return {};

        const int count = isWhole ? std::clamp(context.options.probeFacesPerFrame, 1, 6) : 6;
        const int first = std::exchange(nextFace_, (nextFace_ + count) % 6);
        Result<> done = capture_.drawFaces(context, camera, probe->position, first, count);
        for (int i = first; done && i < first + count; ++i) done = prefilterFace(context, i % 6);
        context.countTime(RenderStage::probe);
        return done;
    }

private:
    /// The probe's size stands for the quality that the game can afford.
    static ProbeCapture::Settings settingsFor(const RenderOptions& options) {
        const int side = options.probeSize;
        return {.side = std::clamp(side, 16, 2048), .samples = options.plainShading ? 32 : std::clamp(side, 64, 256)};
    }

    Result<> prefilterFace(RenderContext& context, int face) {
        Result<> done;
        for (int level = 0; done && level <= capture_.lastLevel(); ++level) {
            done = capture_.prefilter(context, level, capture_.side() >> level, face, [&] {
                context.gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                  GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face), cube_,
                                                  level);
            });
        }
        return done;
    }

    ProbeCapture capture_;
    GlObject cube_;
    int nextFace_ = 0;
    bool isWhole_ = false; ///< the last frame had a probe too
};

} // namespace

void Frame::probe(const Probe& probe) {
    list_.scene.probe = probe;
    list_.need(detail::RenderPart::liveProbe, makeRenderExtension<LiveProbe>);
}

} // namespace orrery
