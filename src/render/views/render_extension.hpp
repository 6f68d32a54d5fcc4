// An optional part of the renderer. Only the call of `Frame` that asks for it names its code and its shaders (see
// `DrawList::need`), so a game that never makes that call links neither.
#pragma once

#include <orrery/core/result.hpp>
#include <orrery/render/detail/draw_list.hpp>

namespace orrery {

struct RenderView;

/// The places in a frame where extensions run. All but the first two are in a view's list of passes.
enum class RenderHook : std::uint8_t {
    beforeCameras,    ///< once a frame, for what all views share. It is given the leading camera.
    beforeView,       ///< of any kind, for its lights and shadow maps; neither its target nor its block is bound yet
    beforeOpaque,     ///< models and lights are culled, and the view's target is bound and clear
    afterOpaque,      ///< the G-buffer, if there is one, is not lit yet
    afterSky,         ///< the opaque scene is whole, and the transparent things come next
    afterTransparent, ///< of a camera or a mirror, before its lines
    afterScene,       ///< of a camera alone: MSAA is resolved, and bloom comes next
};

/// It lives from the first frame that asks for it until the renderer goes, and is called in every frame between. So it
/// looks in the frame for whether it has anything to do.
class detail::RenderExtension {
public:
    RenderExtension() = default;
    RenderExtension(const RenderExtension&) = delete;
    RenderExtension& operator=(const RenderExtension&) = delete;
    virtual ~RenderExtension() = default;

    /// Takes in changes to the assets, and adds to `context.features` what the frame's materials may use.
    virtual Result<> beginFrame(RenderContext& /*context*/) { return {}; }

    /// See `Renderer::prepare`.
    virtual void prepare(RenderContext& /*context*/) {}

    /// Adjusts a camera's view, such as its block or its features, before any of its passes.
    virtual void setUp(const RenderContext& /*context*/, RenderView& /*view*/) {}

    /// The texture that it keeps of an image, by its position on the shelf, for a view to render into; or 0.
    virtual unsigned copyOf(std::size_t /*image*/) { return 0; }

    /// In a view's list of passes, it leaves the view's target and uniform block bound as it found them.
    virtual Result<> run(RenderHook /*hook*/, RenderContext& /*context*/, RenderView& /*view*/) { return {}; }
};

template <class Extension> std::unique_ptr<detail::RenderExtension> makeRenderExtension(RenderContext& context) {
    return std::make_unique<Extension>(context);
}

/// The extensions that `Renderer::prepare` makes before any frame has asked for them, since a game first calls for
/// them in the middle of play.
inline constinit decltype(detail::DrawList::extensions) linkedExtensions{};

/// Initialise a constant with this beside the extension, so that it runs only in a game that links the extension.
template <class Extension> bool prepareWhereLinked(detail::RenderPart part) noexcept {
    linkedExtensions[static_cast<std::size_t>(part)] = makeRenderExtension<Extension>;
    return true;
}

} // namespace orrery
