// The part of App that makes the services and keeps them in step.
#include <orrery/app/app.hpp>

#include "crash_report.hpp"
#include "debug_tools.hpp"
#include "screens/menus.hpp"

#include <orrery/core/log.hpp>

namespace orrery {
namespace {

constexpr float saveAfterSeconds = 0.4f; // so that dragging a slider writes the file once
constexpr float warnForSeconds = 8;

} // namespace

Result<std::unique_ptr<App>> App::start(const Game& game, Platform& platform, AppOptions options, Run firstRun) {
    std::unique_ptr<App> app{new App{game, platform, std::move(options), std::move(firstRun)}};
    if (app->options_.drawEveryFrame) {
        // Uploads and compiles now, so that the run does not start with a stall.
        app->drawView();
        app->render();
    }
    if (const std::optional<Error>& error = app->error_) return fail(*error);
    app->lastTime_ = platform.now();
    return app;
}

App::App(const Game& game, Platform& platform, AppOptions options, Run firstRun)
    : game_(game),
      platform_(platform),
      options_(std::move(options)),
      plan_(options_.plan),
      run_(std::move(firstRun)),
      saves_(options_.savesFolder),
      online_(game.rules.name, options_.savesFolder),
      bindings_(game.rules.inputs),
      touch_(touchControlsOf(game)),
      view_(game.makeView()),
      menus_(std::make_unique<Menus>(*this)),
      debug_(std::make_unique<DebugTools>()) {
    if (!options_.crashFolder.empty()) crashReport_ = std::make_unique<CrashReport>(options_.crashFolder, run_);
    kernel_.add(TaskPriority::events, [this] { handleEvents(); });
    foregroundTasks_ = {kernel_.add(TaskPriority::ticks, [this] { runTicks(); }),
                        kernel_.add(TaskPriority::update, [this] { updateView(); }),
                        kernel_.add(TaskPriority::audio, [this] { updateAudio(); })};
    if (options_.drawEveryFrame) {
        foregroundTasks_.push_back(kernel_.add(TaskPriority::draw, [this] { drawView(); }));
        foregroundTasks_.push_back(kernel_.add(TaskPriority::render, [this] { render(); }));
        foregroundTasks_.push_back(kernel_.add(TaskPriority::present, [this] { present(); }));
    }

    const Settings defaults = game.defaultSettings();
    for (const auto group : {&Settings::controls, &Settings::rules, &Settings::own}) {
        if ((settings().*group).empty()) settings().*group = defaults.*group;
    }
    savedSettings_ = appliedSettings_ = settings();
    applySettings();
    secondsToSave_.reset();

    debug_->render.culling = settings().culling;
    debug_->render.timePasses = settings().monitorPasses;
    ui_.theme = game.presentation.theme;
    if (habitat().handheld) ui_.assume(Controller::touch);
    addMenuAssets(assets_);
    view_->services_ = &services_;
    if (const Result<> loaded = game.loadAssets ? game.loadAssets(assets_) : Result<>{}; !loaded)
        logWarning(loaded.error().message);
    if (const Result<> loaded = view_->load(assets_); !loaded) logWarning(loaded.error().message);

    if (options_.menu == Menu::launcher || options_.menu == Menu::title) {
        startDemo(game.presentation.demoLevel);
    } else {
        beginRun();
    }
    open(options_.menu);
    fitToPicture();
    ui_.update(0);
    if (options_.overlay && game.makeOverlay) overlay_ = game.makeOverlay(*this);
}

App::~App() {
    overlay_.reset();
    if (holdsMouse_) platform_.holdMouse(false);
    if (sensesTilt_) platform_.senseTilt(false);
    keepScore();
    saveSettings();
    if (!suspended_ && !error_) writeDumps();
    if (suspended_) dropRenderer();
}

bool App::frame() {
    frameStart_ = platform_.now();
    if (!quit_) kernel_.runFrame();
    return !quit_;
}

void App::open(Menu menu) {
    menus_->open(menu);
}

void App::quit() {
    keepScore();
    quit_ = true;
}

void App::switchTo(const Game& game, Menu menu) {
    next_ = {&game, menu};
    quit();
}

void App::warn(const std::string& message) {
    logWarning(message);
    warning_ = printable(message);
    warningSeconds_ = warnForSeconds;
}

RenderTools& App::renderTools() {
    return debug_->render;
}

void App::updateView() {
    if (overlay_) overlay_->update(frameSeconds_);
    if (!paused()) {
        viewSeconds_ += frameSeconds_;
        view_->updateAny(run_.simulation(), frameSeconds_);
    }
    if (run_.over() && !held_) afterRun();
    ui_.update(frameSeconds_);
    if (std::exchange(typing_, ui_.wantsText()) != ui_.wantsText())
        typing_ ? platform_.startTyping(ui_.typedText()) : platform_.stopTyping();
    const bool steering = ui_.top() == nullptr && !services_.watching && game_.rules.inputs.steersByMouse() &&
                          services_.controller != Controller::touch && !(overlay_ && overlay_->isOpen());
    if (std::exchange(holdsMouse_, steering) != steering) platform_.holdMouse(steering);

    for (const std::string& problem : saves_.takeProblems()) warn(problem);
    online_.update(platform_.now());
    for (const std::string& problem : online_.takeProblems()) warn(problem);
    warningSeconds_ -= frameSeconds_;
    if (secondsToSave_) *secondsToSave_ -= frameSeconds_;
    if (secondsToSave_.value_or(1) <= 0) saveSettings();
}

void App::updateAudio() {
    // The music goes on under the settings, so that its volume can be judged.
    audio_.setPaused(Bus::effects, paused() || onTitle());
    audio_.setPaused(Bus::music, paused() && !ui_.isOpen(menus_->settings));
    playFeedback(audio_, ui_.takeFeedback());
    audio_.update(frameSeconds_);
}

void App::applySettings() {
    const Settings& now = settings();
    const Settings& before = appliedSettings_;
    // Squared, so that equal steps of a slider sound about equal.
    const auto gain = [](int percent) { return static_cast<float>(percent * percent) / 10000; };
    audio_.setVolume(Bus::master, gain(now.volume));
    audio_.setVolume(Bus::music, gain(now.musicVolume));
    for (const Bus bus : {Bus::effects, Bus::menus}) audio_.setVolume(bus, gain(now.effectsVolume));
    online_.useServer(now.onlineScores ? now.scoreServer : "");
    bindings_.rebind(now.bind(game_.rules.inputs));
    bindings_.setMouseSpeed(Vec2{1, now.invertMouse ? -1 : 1} * now.mouseSpeed);
    const bool tilts = now.tilt && game_.rules.inputs.steersByTilt();
    if (std::exchange(sensesTilt_, tilts) != tilts) platform_.senseTilt(tilts);

    if (now.fullScreen != before.fullScreen) platform_.setFullScreen(now.fullScreen);
    if (now.vsync != before.vsync) platform_.setVsync(now.vsync);
    if (now.width != before.width || now.height != before.height) platform_.setSize({now.width, now.height});
    const auto ofRenderer = [](const Settings& s) {
        return std::tie(s.quality, s.pipeline, s.renderScale, s.samples, s.shadowMapSize, s.floatTargets);
    };
    if (ofRenderer(now) != ofRenderer(before)) rendererIsStale_ = true;
    appliedSettings_ = now;
    secondsToSave_ = saveAfterSeconds;
}

void App::saveSettings() {
    if (!std::exchange(secondsToSave_, std::nullopt) || options_.settingsFile.empty()) return;
    if (const Result<> saved = settings().saveChanges(savedSettings_, options_.settingsFile)) {
        savedSettings_ = settings();
    } else {
        warn("the settings are not saved: " + saved.error().message);
    }
}

} // namespace orrery
