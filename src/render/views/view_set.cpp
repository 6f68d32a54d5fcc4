#include "view_set.hpp"

#include "mirror_views.hpp"
#include "texture_writer.hpp"

#include <algorithm>
#include <forward_list>

namespace orrery {
namespace {

/// The frame's settings, with a view's changes.
detail::DrawList::Scene sceneOf(const CameraView& view, detail::DrawList::Scene scene) {
    scene.camera = view.camera;
    scene.layers = view.layers;
    if (!view.shadows) scene.sun.shadowDistance = 0;
    scene.showsLightShadows = view.shadows;
    if (!view.effects) {
        scene.bloom.strength = 0;
        scene.lens = {};
        scene.effect = {};
        scene.showsFlares = false;
        scene.occlusion.reset();
        scene.depthOfField.reset();
        scene.motionBlur.reset();
    }
    if (view.fog) scene.heightFog.reset();
    scene.fog = view.fog.value_or(scene.fog);
    scene.background = view.background.value_or(scene.background);
    scene.showsSky = !view.background;
    scene.exposure = view.exposure.value_or(scene.exposure);
    if (view.lens.shader) scene.lens = view.lens;
    if (view.effect.shader) scene.effect = view.effect;
    return scene;
}

/// Each camera is drawn and post-processed in targets of its own size, and then copied to its place. So its picture is
/// what a screen of that size would show, and no bloom or filter bleeds from one view into the next.
class CameraViews final : public detail::ViewSet {
public:
    CameraViews() { planned_.reserve(32); }

    Result<> draw(RenderContext& context, float unitsPerPixel) override {
        const detail::DrawList& list = *context.list;
        const bool drawsMain = list.hasCamera || std::all_of(list.views.begin(), list.views.end(),
                                                             [](const CameraView& view) { return bool{view.texture}; });
        RenderView mainView = cameraView(context, list.scene, context.mainTargets, context.picture, unitsPerPixel);

        Result<> done = plan(context);
        if (done) done = drawSharedProbe(context, drawsMain ? nullptr : firstOnScreen(), unitsPerPixel);
        for (const Planned& planned : planned_) {
            if (done && planned.view->texture) done = drawPlanned(context, planned, 1);
        }
        if (done && drawsMain) done = drawCamera(context, mainView, &mainReflections_);
        if (done && !drawsMain) clearPicture(context);
        for (const Planned& planned : planned_) {
            if (done && !planned.view->texture) done = drawPlanned(context, planned, unitsPerPixel);
        }

        // As the main camera alone would leave them for the canvas.
        context.picture.bind(context.gl);
        context.useBlock(mainView.block);
        return done;
    }

private:
    /// A view that shows.
    struct Planned {
        const CameraView* view;
        std::uint32_t image; ///< the position of its texture on the shelf
        Int2 corner;         ///< in pixels, from the top left
        Int2 size;
    };

    /// For the views of one size.
    struct SharedTargets {
        ViewTargets view;
        Target output{};
        ReflectionTargets reflections{};
        std::uint64_t lastFrame = 0; ///< in which a view had their size
    };

    Result<> plan(RenderContext& context) {
        planned_.clear();
        ++frame_;
        screenResized_ = std::exchange(screenSize_, context.picture.size) != context.picture.size;
        for (const CameraView& view : context.list->views) {
            const Vec2 extent = view.viewport.size();
            if (!(extent.x > 0) || !(extent.y > 0)) continue;
            if (std::max(extent.x, extent.y) > CameraView::maxViewportSize)
                return fail("a view's viewport is ", extent.x, " by ", extent.y,
                            ", but it is in fractions of the screen, and at most ", CameraView::maxViewportSize,
                            " each way");

            Int2 whole = context.picture.size;
            const std::uint32_t image = context.assets.images.position(view.texture);
            if (view.texture) {
                if (image == detail::IdMap::none) {
                    context.catalog.reportMissing("image", view.texture);
                    continue;
                }
                whole = context.assets.images.entries()[image].asset.size();
                if (Result<> fits = checkSize(context.gl, whole); !fits) return fits;
            }
            const Rect area = viewportPixels(view.viewport, whole);
            if (!area.within({Vec2{0}, whole}).empty()) planned_.push_back({&view, image, area.min, area.size()});
        }
        return {};
    }

    const Planned* firstOnScreen() const {
        const auto found = std::find_if(planned_.begin(), planned_.end(),
                                        [](const Planned& planned) { return !planned.view->texture; });
        return found != planned_.end() ? &*found : nullptr;
    }

    /// Targets whose size no view of this frame has are kept for a view that is drawn only now and then, or whose size
    /// is rounded now up and now down. Past this many, the least recently used are resized.
    static constexpr std::ptrdiff_t maxSpareTargets = 3;

    Result<SharedTargets*> targetsFor(const RenderContext& context, Int2 size) {
        const auto fits = [&](const SharedTargets& targets) { return targets.output.size == size; };
        const auto spare = [&](const SharedTargets& targets) {
            return std::none_of(planned_.begin(), planned_.end(),
                                [&](const Planned& planned) { return planned.size == targets.output.size; });
        };
        auto found = std::find_if(pool_.begin(), pool_.end(), fits);
        if (found == pool_.end() &&
            std::count_if(pool_.begin(), pool_.end(), spare) >= (screenResized_ ? 1 : maxSpareTargets)) {
            found = std::min_element(pool_.begin(), pool_.end(), [&](const SharedTargets& a, const SharedTargets& b) {
                return std::pair{!spare(a), a.lastFrame} < std::pair{!spare(b), b.lastFrame};
            });
        }
        SharedTargets& targets =
            found != pool_.end() ? *found : pool_.emplace_front(SharedTargets{context.makeTargets()});
        if (const Result<> resized = targets.output.resize(context.gl, size, {GL_RGBA8}); !resized)
            return fail(resized.error());
        targets.lastFrame = frame_;
        return &targets;
    }

    /// All views reflect one probe, so it comes first. It has the layers of `lead`, or of the main camera.
    static Result<> drawSharedProbe(RenderContext& context, const Planned* lead, float unitsPerPixel) {
        const detail::DrawList::Scene& frame = context.list->scene;
        const detail::DrawList::Scene scene = lead != nullptr ? sceneOf(*lead->view, frame) : frame;
        RenderView view = cameraView(context, scene, context.mainTargets, context.picture, unitsPerPixel);
        return context.runExtensions(RenderHook::beforeCameras, view);
    }

    /// `reflections` is null for a view that draws none.
    static Result<> drawCamera(RenderContext& context, RenderView& view, ReflectionTargets* reflections) {
        const Result<> done = reflections != nullptr ? drawReflections(context, view, *reflections) : Result<>{};
        return done ? drawView(context, view) : done;
    }

    Result<> drawPlanned(RenderContext& context, const Planned& planned, float unitsPerPixel) {
        const Result<SharedTargets*> found = targetsFor(context, planned.size);
        if (!found) return fail(found.error());
        SharedTargets& targets = **found;
        const detail::DrawList::Scene scene = sceneOf(*planned.view, context.list->scene);
        RenderView view = cameraView(context, scene, targets.view, targets.output, unitsPerPixel);
        view.viewpoint.kind = Viewpoint::Kind::other;
        if (Result<> drawn = drawCamera(context, view, planned.view->mirrors ? &targets.reflections : nullptr); !drawn)
            return drawn;

        if (planned.view->texture) {
            textures_.write(context, targets.output, planned.image, planned.corner);
        } else {
            copyToPicture(context, targets.output, planned.corner);
        }
        context.countTime(RenderStage::finish);
        return {};
    }

    static void clearPicture(const RenderContext& context) {
        constexpr std::array opaqueBlack{0.f, 0.f, 0.f, 1.f};
        context.picture.bind(context.gl);
        context.gl.glClearBufferfv(GL_COLOR, 0, opaqueBlack.data());
    }

    static void copyToPicture(const RenderContext& context, const Target& from, Int2 corner) {
        // GL's rows go upwards. Drivers differ in how they clip a blit, so only what shows is copied.
        const Int2 origin{corner.x, context.picture.size.y - corner.y - from.size.y};
        const Int2 low = glm::max(origin, 0);
        const Int2 high = glm::min(origin + from.size, context.picture.size);
        context.gl.glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
        context.gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, context.picture.framebuffer);
        context.gl.glBlitFramebuffer(low.x - origin.x, low.y - origin.y, high.x - origin.x, high.y - origin.y, low.x,
                                     low.y, high.x, high.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }

    std::vector<Planned> planned_;
    std::uint64_t frame_ = 0;
    Int2 screenSize_{0};
    bool screenResized_ = false; ///< in this frame, so that the sizes of spare targets will not come back
    std::forward_list<SharedTargets> pool_;
    ReflectionTargets mainReflections_;
    TextureWriter textures_;
};

} // namespace

std::unique_ptr<detail::ViewSet> makeViewSet() {
    return std::make_unique<CameraViews>();
}

} // namespace orrery
