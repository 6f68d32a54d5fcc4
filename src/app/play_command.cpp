#include "choices.hpp"
#include "commands.hpp"
#include "export.hpp"
#include "report.hpp"

#include <orrery/app/app.hpp>
#include <orrery/core/log.hpp>
#include <orrery/platform/storage.hpp>

#include <cmath>

namespace orrery {
namespace {

Result<> loadIfNamed(const std::optional<std::string>& path, std::optional<Replay>& replay) {
    if (!path) return {};
    Result<Replay> loaded = loadReplay(*path);
    if (!loaded) return fail(loaded.error());
    replay = std::move(*loaded);
    return {};
}

Result<AppOptions> optionsFor(const Game& game, const PlayRequest& request) {
    // A run with no window must not depend on whose machine it is on.
    Result<Settings> settings = chooseSettings(game, request.world, !request.headless);
    if (!settings) return fail(settings.error());
    AppOptions options{
        .settings = std::move(*settings),
        .settingsFile = request.headless ? "" : settingsFileOf(game, request.world),
        .savesFolder = request.headless && !request.menu ? "" : UserFolders::of(game.rules.name).saves,
        .freshSeeds = !request.headless && !request.world.seed && !request.ghost,
        .oneRun = request.headless || request.json || request.ticks || request.record || request.replay ||
                  request.screenshot || request.video || request.audio,
        .lockstep = request.headless,
        .drawEveryFrame = !request.headless || request.render,
        .loseContextAt = request.loseContextAt,
    };
    const bool straightIn = options.oneRun || request.autopilot || request.world.level || request.ghost;
    if (game.presentation.titleScreen && !straightIn) options.menu = Menu::title;
    options.menu = request.menu.value_or(options.menu);

    RunPlan& plan = options.plan;
    plan.autopilot = request.autopilot;
    plan.maxTicks = request.ticks.value_or(plan.maxTicks);
    Result<> ready = loadIfNamed(request.replay, plan.replay);
    if (ready) ready = loadIfNamed(request.ghost, plan.ghost);
    if (plan.ghost) plan.setup = plan.ghost->setup;
    if (options.freshSeeds) plan.setup.seed = freshSeed();
    if (ready) ready = chooseSetup(game.rules, request.world, options.settings, plan.setup);

    // Before the run, which might be someone's best.
    if (ready && request.record) ready = checkWritable(*request.record);
    if (ready && request.screenshot) ready = checkWritable(*request.screenshot);
    if (ready) ready = checkExport({request.video, request.audio});
    if (!ready) return fail(ready.error());

    if (request.size) {
        options.settings.width = request.size->x;
        options.settings.height = request.size->y;
    }
    return options;
}

Result<std::unique_ptr<Platform>> openPlatform(const Game& game, const Settings& settings, bool headless) {
    const Int2 size{settings.width, settings.height};
    return headless ? openHeadless(size)
                    : openWindow({game.presentation.title, size, settings.fullScreen, settings.vsync});
}

Result<> saveScreenshot(App& app, const std::string& path) {
    const Result<Image> picture = app.picture();
    if (!picture) return fail(picture.error());
    return writeFile(path, encodePng(*picture));
}

/// Saves and reports what was played. `app` is null where nothing was drawn.
Result<Replay> finish(const Game& game, const PlayRequest& request, const Run& run, App* app) {
    Result<> done = request.record ? saveReplay(*request.record, run.replay()) : Result<>{};
    if (done && app != nullptr && app->error()) done = fail(app->error().value_or(Error{}));
    if (done && app != nullptr && request.screenshot) done = saveScreenshot(*app, *request.screenshot);
    if (!done) return fail(done.error());

    const Setup& setup = run.simulation().setup();
    const RunSummary summary = RunSummary::of(run.simulation());
    JsonObject json = runAsJson(game.rules.name, setup, summary);
    if (app != nullptr && app->frameTimes().frames() > 0) {
        const auto within = [&](double fraction) {
            return std::round(app->frameTimes().milliseconds(fraction) * 1000) / 1000;
        };
        json.value("frame_ms", JsonObject{}.value("median", within(0.5)).value("p99", within(0.99)).str());
        json.value("draw_calls", app->renderStats().drawCalls);
    }
    if (request.json) printLine(json.str());
    if (!request.json && (app == nullptr || !app->onTitle())) printLine(runAsText(game.rules.name, setup, summary));

    if (const std::optional<Mismatch> mismatch = run.mismatch())
        return fail(request.replay.value_or(""), ": ", mismatch->reason);
    return run.replay();
}

/// Plays until the app ends.
Result<std::unique_ptr<App>> runApp(const Game& game, Platform& platform, const AppOptions& options, Run run) {
    Result<std::unique_ptr<App>> app = App::start(game, platform, options, std::move(run));
    if (!app) return app;
    if (const Result<> sound = platform.hasWindow() ? (*app)->audio().openDevice() : Result<>{}; !sound)
        logWarning(sound.error().message, ", so the game is silent");
    while ((*app)->frame()) {
    }
    return app;
}

/// For a picture of a screen: the run is played up to there, and then the screen comes in.
Result<std::unique_ptr<App>> poseMenu(const Game& game, Platform& platform, AppOptions options) {
    const Menu menu = options.menu;
    const bool overRun = menu == Menu::pause || menu == Menu::result;
    const std::uint32_t ticks = std::exchange(options.plan.maxTicks, InputTrack::maxTicks);
    options.menu = overRun || menu == Menu::none ? Menu::none : Menu::title;
    options.oneRun = false;
    Result<Run> run = Run::start(game.rules, options.plan);
    Result<std::unique_ptr<App>> started =
        run ? App::start(game, platform, options, std::move(*run)) : fail(run.error());
    if (!started) return started;

    App& app = **started;
    const std::uint32_t usual = menu == Menu::result ? ticks : 120;
    while (app.run().simulation().ticks() < (ticks == InputTrack::maxTicks ? usual : ticks) && !app.run().over())
        app.frame();
    app.open(menu);
    for (int frame = 0; frame < 45; ++frame) app.frame();
    return started;
}

/// Returns the run that was played.
Result<Replay> play(const Game& game, const PlayRequest& request, const AppOptions& options) {
    Result<Run> run = Run::start(game.rules, options.plan);
    if (!run) return fail(run.error());
    if (request.autopilot && options.plan.setup.level == 0 && game.rules.solve) {
        if (const auto route = game.rules.solve(run->simulation()); !route) logWarning(route.error().message);
    }

    const bool needsPictures = !request.headless || request.render || request.screenshot || request.loseContextAt ||
                               options.settings.dumpGBuffer || options.settings.monitorPasses;
    if (!needsPictures) {
        while (!run->over()) run->step({});
        return finish(game, request, *run, nullptr);
    }
    const Result<std::unique_ptr<Platform>> platform = openPlatform(game, options.settings, request.headless);
    if (!platform) return fail(platform.error());
    const auto app = request.headless && request.menu ? poseMenu(game, **platform, options)
                                                      : runApp(game, **platform, options, std::move(*run));
    if (!app) return fail(app.error());
    return finish(game, request, (*app)->run(), app->get());
}

Result<> playAndExport(const Game& game, PlayRequest request) {
    const bool exports = request.video || request.audio;
    request.headless = request.headless || (exports && (request.replay || request.autopilot));
    Result<AppOptions> options = optionsFor(game, request);
    if (!options) return fail(options.error());
    Result<Replay> played = play(game, request, *options);
    if (!played) return fail(played.error());
    if (!exports) return {};
    options->plan.autopilot = false;
    options->plan.replay = std::move(*played);
    return exportRun(game, std::move(*options), {request.video, request.audio});
}

/// One window, and one game after another in it.
Result<> launch(std::span<const Game> games) {
    std::unique_ptr<Platform> window;
    for (std::optional next = std::pair{games.data(), Menu::launcher}; next;) {
        const Game& game = *next->first;
        Result<AppOptions> options = optionsFor(game, {.menu = next->second});
        Result<Run> run = options ? Run::start(game.rules, options->plan) : fail(options.error());
        if (!run) return fail(run.error());
        options->library = games;
        if (!window) {
            Result<std::unique_ptr<Platform>> opened = openPlatform(game, options->settings, false);
            if (!opened) return fail(opened.error());
            window = std::move(*opened);
        }
        window->setTitle(game.presentation.title);

        const Result<std::unique_ptr<App>> app = runApp(game, *window, *options, std::move(*run));
        if (!app) return fail(app.error());
        if (const std::optional<Error>& error = (*app)->error()) return fail(*error);
        next = (*app)->next();
    }
    return {};
}

int statusOf(const Result<>& result) {
    if (!result) logError(result.error().message);
    return result ? exitDone : exitFailed;
}

} // namespace

int playCommand(const Game& game, const PlayRequest& request) {
    return statusOf(playAndExport(game, request));
}

int launchCommand(std::span<const Game> games) {
    return statusOf(launch(games));
}

} // namespace orrery
