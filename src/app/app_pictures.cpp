// The part of App that draws.
#include <orrery/app/app.hpp>

#include "debug_tools.hpp"

#include <orrery/app/draw_colliders.hpp>
#include <orrery/core/log.hpp>

namespace orrery {
namespace {

void drawWarning(Canvas& canvas, const Ui& ui, std::string_view message) {
    constexpr float size = 22;
    const Rect room = canvas.safeArea().grown(-16);
    const float width = std::min(room.size().x - 48, 1000.f);
    const Rect area = anchored(room, anchors::bottom, ui.font().measure(message, width / size) * size + Vec2{48, 40});
    canvas.panel(area, ui.theme.warning, ui.theme.cornerRadius);
    canvas.text(message, {.position = area.center(),
                          .size = size,
                          .color = ui.theme.onAccent,
                          .anchor = anchors::center,
                          .font = ui.theme.font,
                          .wrapWidth = width});
}

} // namespace

void App::drawView() {
    const AnySimulation& simulation = run_.simulation();
    frame_.begin(platform_.pixelSize(), blend_, platform_.safePixels());
    frame_.time(viewSeconds_);
    view_->drawAny(simulation, run_.ghost(), frame_);
    if (debug_->render.shown != RenderTools::Buffer::picture) frame_.fade(0);
    if (options_.settings.showColliders) drawColliders(frame_, simulation.world());

    frame_.clip();
    if (debug_->hudOpacity < 1) frame_.fade(debug_->hudOpacity);
    if (ui_.top() == nullptr && services_.controller == Controller::touch && !run_.over())
        touch_.draw(frame_, ui_.theme);
    if (debug_->render.shown == RenderTools::Buffer::picture) frame_.append(ui_.canvas());
    debug_->draw(frame_, ui_, renderStats_);
    if (overlay_) overlay_->draw(frame_);
    if (warningSeconds_ > 0) drawWarning(frame_, ui_, warning_);
}

bool App::deferred() const {
    const Settings& settings = options_.settings;
    return settings.pipeline == "auto"
               ? (game_.presentation.deferred && services_.quality != Quality::low) || settings.dumpGBuffer
               : settings.pipeline == "deferred";
}

RenderOptions App::renderOptions(const GlLoader& loader) {
    const Settings& settings = options_.settings;
    Quality best = habitat().handheld ? Quality::medium : Quality::high;
    if (platform_.hasWindow() && drawsInSoftware(loader)) best = Quality::low;
    governor_.setBest(best);
    Quality quality = governor_.quality();
    if (settings.quality == "low") quality = Quality::low;
    if (settings.quality == "medium") quality = Quality::medium;
    if (settings.quality == "high") quality = Quality::high;

    services_.quality = quality;
    const bool coarse = quality == Quality::low && game_.presentation.demanding;
    qualityScale_ = coarse && drawsInSoftware(loader) ? 0.5f : 1;

    RenderOptions options = RenderOptions::of(quality);
    if (settings.samples > 0) options.samples = settings.samples;
    options.shadowMapSize = quality == Quality::low ? settings.shadowMapSize / 4 : settings.shadowMapSize;
    options.grainPixels = coarse ? 2.5f : 0;
    options.deferred = deferred();
    options.floatTargets = settings.floatTargets;
    options.debugMessages = settings.glDebugMessages;
    options.workers = &workers_;
    return options;
}

void App::governQuality(double frameSeconds) {
    if (settings().quality != "auto" || (!habitat().handheld && !habitat().browser)) return;
    const Quality before = governor_.quality();
    governor_.add(frameSeconds);
    if (governor_.quality() != before) rendererIsStale_ = true;
}

void App::render() {
    if (error_) return;
    if (std::exchange(rendererIsStale_, false)) renderer_.reset();
    if (!renderer_) {
        const GlLoader loader = [this](const char* name) { return platform_.glFunction(name); };
        Result<Renderer> made = Renderer::create(loader, assets_, renderOptions(loader));
        if ((!made && platform_.contextLost()) || !check(made)) return;
        renderer_ = std::move(*made);
    }
    Renderer& renderer = *renderer_;
    renderer.setScale(settings().renderScale * qualityScale_ * (settings().quality == "auto" ? governor_.scale() : 1));
    const Result<> drawn = renderer.render(frame_, debug_->render);
    if (!drawn && platform_.contextLost()) return;
    if (check(drawn)) renderStats_ = renderer.stats();
    for (const std::string& problem : renderer.takeProblems()) warn(problem);
    debug_->count(renderStats_);
}

/// Of the last moment, into the folder "out".
void App::writeDumps() {
    const Settings& settings = options_.settings;
    if (!settings.dumpGBuffer && !settings.monitorPasses) return;
    Result<> written = makeFolder("out");
    if (written && settings.monitorPasses) {
        if (frameTimes_.frames() == 0) static_cast<void>(picture());
        written = writeFile("out/passes_time_elapsed.txt", asBytes(debug_->passTimes()));
    }
    debug_ = std::make_unique<DebugTools>();
    for (std::size_t buffer = deferred() ? 1 : 5;
         written && settings.dumpGBuffer && buffer < RenderTools::bufferNames.size(); ++buffer) {
        debug_->render.shown = static_cast<RenderTools::Buffer>(buffer);
        const Result<Image> image = picture();
        written = image ? writeFile(concat("out/", RenderTools::bufferNames[buffer], ".png"), encodePng(*image))
                        : fail(image.error());
    }
    if (!written) logWarning(written.error().message);
}

void App::present() {
    if (error_ || !renderer_) return;
    if (platform_.hasWindow()) {
        renderer_->copyToWindow();
        platform_.present();
    } else {
        renderer_->finish();
    }
    frameTimes_.add(platform_.now() - frameStart_);
    renderer_->prepare(); // once the first picture is up, so that it does not wait
}

Result<Image> App::picture() {
    if (suspended_) return fail("no picture can be drawn while the app is in the background");
    const double start = platform_.now();
    drawView();
    render();
    if (error_ || !renderer_) return fail(error_.value_or(Error{}));
    Image image = renderer_->readPicture();
    if (frameTimes_.frames() == 0) frameTimes_.add(platform_.now() - start);
    return image;
}

void App::dropRenderer() {
    if (renderer_) renderer_->abandon();
    renderer_.reset();
}

void App::loseContext() {
    // So that there is something to lose, even where nothing has been drawn yet.
    drawView();
    render();
    dropRenderer();
    check(platform_.replaceContext());
}

} // namespace orrery
