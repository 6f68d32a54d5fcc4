#include <orrery/app/app.hpp>

#include "prompts.hpp"

#include <orrery/app/draw_colliders.hpp>
#include <orrery/core/log.hpp>

namespace orrery {
namespace {

// Counted from the end of a run.
constexpr float retryAfterSeconds = 0.4f; // so that a late press, meant for the game, does not skip the result
constexpr float leaveAfterSeconds = 1;    // with one run only: time to see how it ended
constexpr float autopilotGoesOnAfterSeconds = 2.5f;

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
      run_(std::move(firstRun)),
      bindings_(game.rules.inputs),
      view_(game.makeView()) {
    kernel_.add(TaskPriority::events, [this] { handleEvents(); });
    foregroundTasks_ = {kernel_.add(TaskPriority::ticks, [this] { runTicks(); }),
                        kernel_.add(TaskPriority::update, [this] { updateView(); }),
                        kernel_.add(TaskPriority::audio, [this] { audio_.update(); })};
    if (options_.drawEveryFrame) {
        foregroundTasks_.push_back(kernel_.add(TaskPriority::draw, [this] { drawView(); }));
        foregroundTasks_.push_back(kernel_.add(TaskPriority::render, [this] { render(); }));
        foregroundTasks_.push_back(kernel_.add(TaskPriority::present, [this] { present(); }));
    }

    audio_.setVolume(static_cast<float>(options_.settings.volume) / 100);
    services_.watching = options_.plan.autopilot || options_.plan.replay;
    view_->services_ = &services_;
    if (const Result<> loaded = view_->load(assets_); !loaded) logWarning(loaded.error().message);
    beginRun();
}

App::~App() {
    if (suspended_) dropRenderer();
}

bool App::frame() {
    frameStart_ = platform_.now();
    if (!quit_) kernel_.runFrame();
    return !quit_;
}

template <class T> bool App::check(const Result<T>& result) {
    if (!result && !error_) error_ = result.error();
    quit_ = quit_ || !result;
    return result.has_value();
}

// ---- Events

void App::handleEvents() {
    if (suspended_) platform_.waitForEvents();
    // The queue is drained before any GL call: on Android "resumed" comes before the news of a new context.
    for (const DeviceEvent& event : platform_.poll()) handle(event);
    services_.controller = bindings_.controller();
}

void App::handle(const DeviceEvent& event) {
    switch (event.kind) {
    case DeviceEvent::Kind::keyDown:
        if (handleAppKey(event.key)) return;
        break;
    case DeviceEvent::Kind::focusLost:
        if (!services_.watching) setPaused(true);
        break;
    case DeviceEvent::Kind::suspended: setSuspended(true); break;
    case DeviceEvent::Kind::resumed: setSuspended(false); break;
    case DeviceEvent::Kind::contextReplaced: dropRenderer(); break;
    case DeviceEvent::Kind::quit: quit_ = true; break;
    default: break;
    }
    bindings_.handle(event, platform_.pixelSize());
}

/// Returns whether the key was the app's, in which case the game does not hear of it.
bool App::handleAppKey(Key key) {
    const bool confirms = bindings_.isButton(key) || key == Key::space || key == Key::enter || key == Key::touch ||
                          key == Key::mouseLeft || key == Key::padSouth || key == Key::padStart;
    if (key == Key::f11) {
        platform_.toggleFullScreen();
    } else if (key == Key::escape && (paused_ || run_.over())) {
        quit_ = true;
    } else if (confirms && paused_) {
        setPaused(false);
    } else if (confirms && offersNextRun()) {
        startNextRun();
    } else if (key == Key::escape || key == Key::padStart) {
        setPaused(true);
    } else {
        return false;
    }
    return true;
}

void App::setPaused(bool paused) {
    paused_ = paused && !run_.over();
    audio_.setPaused(paused_ || suspended_);
    bindings_.forgetPresses();
}

void App::setSuspended(bool suspended) {
    if (std::exchange(suspended_, suspended) == suspended) return;
    for (const TaskId task : foregroundTasks_) suspended ? kernel_.suspend(task) : kernel_.resume(task);
    setPaused(paused_ || !services_.watching); // a player comes back to a pause, not to the middle of a jump
    lastTime_ = platform_.now();
    frameStart_ = lastTime_;
}

// ---- Runs

void App::beginRun() {
    secondsSinceEnd_ = 0;
    bindings_.forgetPresses();
    view_->resetAny(run_.simulation());
    view_->hearAny(run_.simulation());
}

bool App::offersNextRun() const {
    return !options_.oneRun && run_.over() && secondsSinceEnd_ >= retryAfterSeconds;
}

void App::startNextRun() {
    RunPlan& plan = options_.plan;
    if (const int level = levelAfter(run_.simulation()); level != plan.setup.level) {
        plan.setup.level = level;
        plan.ghost.reset();
    }
    Result<Run> next = Run::start(game_.rules, plan);
    if (!check(next)) return;
    run_ = std::move(*next);
    beginRun();
}

int App::levelAfter(const AnySimulation& simulation) const {
    const int level = simulation.setup().level;
    return simulation.outcome() == Outcome::won && level > 0 ? level % game_.rules.levels + 1 : level;
}

void App::runTicks() {
    const double elapsed = frameStart_ - std::exchange(lastTime_, frameStart_);
    if (paused_ || quit_) return;

    const int due = options_.lockstep ? 1 : clock_.advance(elapsed);
    frameSeconds_ = options_.lockstep ? tickSeconds : clock_.frameSeconds();
    for (int tick = 0; tick < due && !run_.over(); ++tick) {
        if (run_.simulation().ticks() == options_.loseContextAt) loseContext();
        run_.step(bindings_.nextInput());
        view_->hearAny(run_.simulation());
    }
    blend_ = options_.lockstep || run_.over() ? 1 : clock_.blend();
}

void App::updateView() {
    if (paused_) return;
    view_->updateAny(run_.simulation(), frameSeconds_);
    if (!run_.over()) return;

    secondsSinceEnd_ += frameSeconds_;
    if (options_.oneRun) {
        quit_ = quit_ || run_.simulation().playing() || secondsSinceEnd_ >= leaveAfterSeconds;
    } else if (services_.watching && secondsSinceEnd_ >= autopilotGoesOnAfterSeconds) {
        startNextRun();
    }
}

// ---- Pictures

void App::drawView() {
    const AnySimulation& simulation = run_.simulation();
    frame_.begin(platform_.pixelSize(), blend_);
    view_->drawAny(simulation, run_.ghost(), frame_);
    if (options_.settings.showColliders != 0) drawColliders(frame_, simulation.world());

    if (paused_) drawPause(frame_, services_.controller);
    if (offersNextRun()) {
        const bool onwards = levelAfter(simulation) > simulation.setup().level;
        const char* again = simulation.outcome() == Outcome::lost ? "try again" : "play again";
        drawNextRunPrompt(frame_, *assets_.fonts.find("default"), services_.controller,
                          onwards ? "play the next level" : again);
    }
}

void App::render() {
    if (error_) return;
    if (!renderer_) {
        const Settings& settings = options_.settings;
        const GlLoader loader = [this](const char* name) { return platform_.glFunction(name); };
        RenderOptions wanted{settings.samples, settings.shadowMapSize, settings.culling != 0};
        if (wanted.samples == 0)
            wanted.samples = platform_.hasWindow() && drawsInSoftware(loader) ? 1 : RenderOptions{}.samples;
        Result<Renderer> made = Renderer::create(loader, assets_, wanted);
        if (!check(made)) return;
        renderer_ = std::move(*made);
    }
    if (check(renderer_->render(frame_))) renderStats_ = renderer_->stats();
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
