#include "display.hpp"

#include "draw_outlines.hpp"

#include <orrery/core/log.hpp>

namespace orrery::detail {
namespace {

constexpr std::uint32_t ownGhostCaptionTicks = 4 * ticksPerSecond;
constexpr float warnForSeconds = 8;

/// In the canvas's units, which are small on a phone.
float noticeSize(const Canvas& canvas, float pixelsPerPoint) {
    constexpr float legiblePoints = 13;
    return std::clamp(legiblePoints * pixelsPerPoint * canvas.unitsPerPixel(), 22.f, 32.f);
}

void drawCaption(Canvas& canvas, const Ui& ui, std::string_view text, float size) {
    if (text.empty()) return;
    const Rect area =
        anchored(canvas.safeArea().grown(-8), anchors::bottom, Vec2{ui.font().width(text) + 1.5f, 1.5f} * size);
    canvas.panel(area, ui.theme.panel.faded(0.8f), area.size().y / 2);
    canvas.text(text, {.position = area.center(),
                       .size = size,
                       .color = ui.theme.text,
                       .anchor = anchors::center,
                       .font = ui.theme.font});
}

void drawWarning(Canvas& canvas, const Ui& ui, std::string_view message, float size) {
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

Display::Display(Services& services, Platform& platform, Workers& workers, TouchControls& touch,
                 const Screen& pauseScreen)
    : app_(services.app),
      services_(services),
      platform_(platform),
      workers_(workers),
      touch_(touch),
      pauseScreen_(pauseScreen),
      view_(app_.game().makeView()) {
    debug_.render.culling = services.settings.culling;
    debug_.render.timePasses = services.settings.monitorPasses;
}

// ---- The view

void Display::loadView() {
    const Game& game = app_.game();
    view_->services_ = &services_;
    if (const Result<> loaded = game.loadAssets ? game.loadAssets(services_.assets) : Result<>{}; !loaded)
        logWarning(loaded.error().message);
    if (const Result<> loaded = view_->load(services_.assets); !loaded) logWarning(loaded.error().message);
}

void Display::resetView() {
    view_->resetAny(simulation());
    // The last tick of a snapshot is history, and an online client tells of every tick after it.
    if (app_.run().remote() == nullptr || simulation().ticks() == 0) hearTick();
}

void Display::settleView() {
    constexpr int steps = 20; // each as long as a frame can be, so five seconds in all
    for (int step = 0; step < steps; ++step) updateView(static_cast<float>(Clock::stallSeconds));
}

void Display::hearTick() {
    hear(simulation(), simulation().world().events());
    hearConfirmed(simulation());
}

void Display::updateView(float seconds) {
    viewSeconds_ += seconds;
    view_->updateAny(simulation(), seconds);
}

Summary Display::summary() const {
    return view_->summarizeAny(simulation());
}

// ---- The frame

void Display::draw() {
    Ui& ui = services_.ui;
    frame_.begin(platform_.pixelSize(), blend_, platform_.safePixels());
    frame_.time(viewSeconds_);
    view_->drawAny(simulation(), app_.run().ghost(), frame_);
    if (debug_.render.shown != RenderTools::Buffer::picture) frame_.fade(0);
    if (services_.settings.showColliders) drawOutlines(frame_, simulation().world());

    frame_.clip();
    if (debug_.hudOpacity < 1) frame_.fade(debug_.hudOpacity);
    if (ui.top() == nullptr && services_.controller == Controller::touch && !app_.run().over())
        touch_.draw(frame_, ui.theme);
    if (debug_.render.shown == RenderTools::Buffer::picture) frame_.append(ui.canvas());
    const float textSize = noticeSize(frame_, platform_.pixelsPerPoint());
    drawCaption(frame_, ui, caption(), textSize);
    debug_.draw(frame_, ui, renderStats_);
    if (overlay_) overlay_->draw(frame_);
    if (warningSeconds_ > 0) drawWarning(frame_, ui, warning_, textSize);
}

/// Says who is playing, where that is not simply the player. A run with no window is being filmed, and has none.
ShortText Display::caption() const {
    const Screen* top = services_.ui.top();
    const RunPlan& plan = app_.plan();
    if (services_.onTitle || app_.options().lockstep || (top != nullptr && top != &pauseScreen_)) return ShortText{};
    const std::string& player = plan.player;
    if (plan.replay) return player.empty() ? ShortText{"Watching a replay"} : ShortText{"Watching ", player};
    if (plan.autopilot) return ShortText{"The autopilot is playing"};
    if (plan.ghost)
        return ShortText{"Racing ", player.empty() ? "a ghost" : std::string_view{player}, "  ·  ",
                         app_.game().rules.shownScore(plan.ghost->end.score)};
    const bool justBegun = simulation().ticks() < ownGhostCaptionTicks;
    return ShortText{app_.run().ghost() != nullptr && justBegun ? "Racing your best" : ""};
}

bool Display::deferred() const {
    const Settings& settings = services_.settings;
    return settings.pipeline == "auto"
               ? (app_.game().presentation.deferred && services_.quality != Quality::low) || settings.dumpGBuffer
               : settings.pipeline == "deferred";
}

RenderOptions Display::renderOptions(const GlLoader& loader) {
    const Settings& settings = services_.settings;
    Quality best = platform_.habitat().handheld ? Quality::medium : Quality::high;
    if (platform_.hasWindow() && drawsInSoftware(loader)) best = Quality::low;
    governor_.setBest(best);
    Quality quality = governor_.quality();
    if (settings.quality == "low") quality = Quality::low;
    if (settings.quality == "medium") quality = Quality::medium;
    if (settings.quality == "high") quality = Quality::high;

    services_.quality = quality;
    const bool coarse = quality == Quality::low && app_.game().presentation.demanding;
    qualityScale_ = coarse && drawsInSoftware(loader) ? 0.5f : 1;

    RenderOptions options = RenderOptions::of(quality);
    if (settings.samples > 0) options.samples = settings.samples;
    options.shadowMapSize = quality == Quality::low ? settings.shadowMapSize / 4 : settings.shadowMapSize;
    options.grainPixels = coarse ? 2.5f : 0;
    options.lodGenerator = coarse ? app_.game().presentation.demanding.generator() : nullptr;
    options.deferred = deferred();
    options.floatTargets = settings.floatTargets;
    options.debugMessages = settings.glDebugMessages;
    options.workers = &workers_;
    return options;
}

void Display::measure(double elapsedSeconds) {
    debug_.update(static_cast<float>(elapsedSeconds));
    const Habitat habitat = platform_.habitat();
    if (services_.settings.quality != "auto" || (!habitat.handheld && !habitat.browser)) return;
    const Quality before = governor_.quality();
    governor_.add(elapsedSeconds);
    if (governor_.quality() != before) rendererIsStale_ = true;
}

void Display::render() {
    if (app_.error()) return;
    if (std::exchange(rendererIsStale_, false)) renderer_.reset();
    if (!renderer_) {
        const GlLoader loader = [this](const char* name) { return platform_.glFunction(name); };
        Result<Renderer> made = Renderer::create(loader, services_.assets, renderOptions(loader));
        if (!made && !platform_.contextLost()) app_.stop(made.error());
        if (!made) return;
        renderer_ = std::move(*made);
    }
    Renderer& renderer = *renderer_;
    renderer.setScale(services_.settings.renderScale * qualityScale_ *
                      (services_.settings.quality == "auto" ? governor_.scale() : 1));
    const Result<> drawn = renderer.render(frame_, debug_.render);
    if (!drawn && platform_.contextLost()) return;
    if (!drawn) app_.stop(drawn.error());
    if (drawn) renderStats_ = renderer.stats();
    for (const std::string& problem : renderer.takeProblems()) app_.warn(problem);
    debug_.count(renderStats_);
}

void Display::writeDumps() {
#ifndef __EMSCRIPTEN__ // a page has no folder to write to, and the PNG encoder would be in every download
    const Settings& settings = services_.settings;
    if (!settings.dumpGBuffer && !settings.monitorPasses) return;
    Result<> written = makeFolder("out");
    if (written && settings.monitorPasses) {
        if (frameTimes_.frames() == 0) static_cast<void>(picture());
        written = writeFile("out/passes_time_elapsed.txt", asBytes(debug_.passTimes()));
    }
    debug_ = {};
    using Buffer = RenderTools::Buffer;
    for (const Buffer shown : {Buffer::position, Buffer::normal, Buffer::diffuse, Buffer::material, Buffer::bright}) {
        if (!written || !settings.dumpGBuffer || (!deferred() && shown != Buffer::bright)) continue;
        debug_.render.shown = shown;
        const Result<Image> image = picture();
        written = image ? writeFile(concat("out/", RenderTools::bufferNames[static_cast<std::size_t>(shown)], ".png"),
                                    encodePng(*image))
                        : fail(image.error());
    }
    if (!written) logWarning(written.error().message);
#endif
}

void Display::present(double frameStart) {
    if (app_.error() || !renderer_) return;
    if (platform_.hasWindow()) {
        renderer_->copyToWindow();
        platform_.present();
    } else {
        renderer_->finish();
    }
    frameTimes_.add(platform_.now() - frameStart);
    renderer_->prepare(); // once the first picture is up, so that it does not wait
}

Result<Image> Display::picture() {
    const double start = platform_.now();
    draw();
    render();
    if (app_.error() || !renderer_) return fail(app_.error().value_or(Error{}));
    Image image = renderer_->readPicture();
    if (frameTimes_.frames() == 0) frameTimes_.add(platform_.now() - start);
    return image;
}

void Display::dropRenderer() {
    if (renderer_) renderer_->abandon();
    renderer_.reset();
}

void Display::loseContext() {
    // So that there is something to lose, even where nothing has been drawn yet.
    draw();
    render();
    dropRenderer();
    if (const Result<> replaced = platform_.replaceContext(); !replaced) app_.stop(replaced.error());
}

void Display::applySettings(const Settings& now, const Settings& before) {
    if (now.fullScreen != before.fullScreen) platform_.setFullScreen(now.fullScreen);
    if (now.vsync != before.vsync) platform_.setVsync(now.vsync);
    if (now.width != before.width || now.height != before.height) platform_.setSize({now.width, now.height});
    const auto ofRenderer = [](const Settings& s) {
        return std::tie(s.quality, s.pipeline, s.renderScale, s.samples, s.shadowMapSize, s.floatTargets);
    };
    if (ofRenderer(now) != ofRenderer(before)) rendererIsStale_ = true;
}

// ---- What lies over it

void Display::warn(const std::string& message) {
    warning_ = printable(message);
    warningSeconds_ = warnForSeconds;
}

bool Display::useTool(Key key) {
    Settings& changed = app_.settings();
    if (key == Key::f11) {
        changed.fullScreen = !changed.fullScreen;
    } else if (debug_.press(key, changed, deferred())) {
        platform_.setTitle(concat(app_.game().presentation.title, " - ", debug_.message.view()));
    } else {
        return false;
    }
    if (key == Key::f6 || key == Key::f11) app_.applySettings();
    return true;
}

} // namespace orrery::detail
