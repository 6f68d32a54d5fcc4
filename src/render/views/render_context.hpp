#pragma once

#include "../passes/canvas_pass.hpp"
#include "../passes/finish_pass.hpp"
#include "../passes/line_pass.hpp"
#include "../passes/model_pass.hpp"
#include "../visibility/collector.hpp"
#include "render_extension.hpp"
#include "scene_block.hpp"

#include <chrono>
#include <optional>

namespace orrery {

/// What a pass's time is counted under, in the order of `RenderStats::passNames`.
enum class RenderStage : std::uint8_t {
    shadows,
    probe,
    opaque,
    lighting,
    transparent,
    bloom,
    finish,
    canvas,
    occlusion,
    decals,
    blur
};

/// Those of a view that the lighting of a G-buffer uses.
inline constexpr Features deferredFeatures = feature::ofDirectLight | feature::heightFog;

/// The intermediate render targets of a camera. Views of one size take turns with one set.
struct ViewTargets {
    SceneTarget scene;
    Target lowResolution{}; ///< a scene with fewer pixels than its picture is finished here, and then upscaled
};

/// What all the views of a frame share: the assets on the GPU, the shaders, and the objects that passes draw with.
class RenderContext { // NOLINT(clang-analyzer-optin.performance.Padding): there is one, in the order of its making
public:
    RenderContext(const Gl& functions, const Assets& source, const RenderOptions& chosen);

    /// Takes in changes to the assets, and does what a frame needs only once, however many views it has.
    Result<> beginFrame(const detail::DrawList& frame, const RenderTools& chosen);

    /// See `Renderer::prepare`.
    void prepare();

    ViewTargets makeTargets() const { return {SceneTarget{gl, format, options.samples, options.deferred}}; }
    CanvasPass& canvas() { return canvas_ ? *canvas_ : canvas_.emplace(gl, assets, programs); }
    void useBlock(const SceneBlock& block) const;
    void drawFullScreen();

    /// Runs each extension in turn, until one fails.
    Result<> runExtensions(RenderHook hook, RenderView& view);

    /// With `RenderTools::timePasses`, waits for the GPU and adds the time since the last call to a stage.
    void countTime(RenderStage stage);

    Gl gl;
    const Assets& assets;
    RenderOptions options;
    LightFormat format;

    // Of the frame that is being drawn.
    const detail::DrawList* list = nullptr;
    RenderTools tools;
    RenderStats stats;
    Features features = 0;

    Catalog catalog;
    Collector collector;
    GpuAssets gpuAssets;
    Programs programs;

    Target picture;
    ViewTargets mainTargets;

    ModelPass models;
    LinePass lines;
    FinishPass finish;

    /// In the order of `RenderPart`; null until a frame asks for it.
    std::array<std::unique_ptr<detail::RenderExtension>, static_cast<std::size_t>(detail::RenderPart::count)>
        extensions;

private:
    Result<> chooseFeatures(bool assetsChanged);

    GlObject sceneBuffer_;
    GlObject noVertices_;
    std::optional<CanvasPass> canvas_; ///< its atlas is large, so it is made on first use
    bool prepared_ = false;
    std::chrono::steady_clock::time_point timedUntil_;
};

} // namespace orrery
