#include "choices.hpp"
#include "commands.hpp"
#include "crash_report.hpp"
#include "export.hpp"
#include "launch.hpp"
#include "report.hpp"

#include <orrery/app/app.hpp>
#include <orrery/core/log.hpp>

#include <cmath>

namespace orrery {
namespace {

/// Before the run, which might be someone's best.
Result<> checkOutputs(const PlayRequest& request) {
    Result<> ready = request.record ? checkWritable(*request.record) : Result<>{};
    if (ready && request.screenshot) ready = checkWritable(*request.screenshot);
    return ready ? checkExport({request.video, request.audio}) : ready;
}

Result<> saveScreenshot(App& app, const std::string& path) {
    const Result<Image> picture = app.picture();
    if (!picture) return fail(picture.error());
    return writeFile(path, encodePng(*picture));
}

/// Saves and reports what was played. `app` is null where nothing was drawn.
Result<Replay> finish(const Game& game, const PlayRequest& request, const Run& run, App* app) {
    Result<> done;
    if (request.record) {
        const bool everyTick = request.tickHashes || game.recordsTickHashes;
        done = saveReplay(*request.record, everyTick ? withTickHashes(game.rules, run.replay()) : run.replay());
    }
    if (done && app != nullptr && app->error()) done = fail(app->error().value_or(Error{}));
    if (done && app != nullptr && request.screenshot) done = saveScreenshot(*app, *request.screenshot);
    if (!done) return fail(done.error());

    const Setup& setup = run.simulation().setup();
    const RunSummary summary = RunSummary::of(run.simulation());
    detail::JsonObject json = runAsJson(game.rules.name, setup, summary);
    if (app != nullptr && app->frameTimes().frames() > 0) {
        const auto within = [&](double fraction) {
            return std::round(app->frameTimes().milliseconds(fraction) * 1000) / 1000;
        };
        json.value("frame_ms", detail::JsonObject{}.value("median", within(0.5)).value("p99", within(0.99)).str());
        json.value("draw_calls", app->renderStats().drawCalls);
        json.value("triangles", app->renderStats().triangles);
    }
    if (request.json) detail::printLine(json.str());
    if (!request.json && (app == nullptr || !app->onTitle()))
        detail::printLine(runAsText(game.rules.name, setup, summary));

    if (const std::optional<Mismatch> mismatch = run.mismatch())
        return fail(request.replay.value_or(""), ": ", mismatch->reason);
    return run.replay();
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
        const CrashReport crashReport{options.crashFolder, *run};
        while (!run->over()) run->step({});
        return finish(game, request, *run, nullptr);
    }
    const Result<std::unique_ptr<Platform>> platform =
        request.headless ? openHeadless({options.settings.width, options.settings.height})
                         : openWindow(windowFor(game, options.settings));
    if (!platform) return fail(platform.error());
    const auto app = request.headless && request.menu ? poseMenu(game, **platform, options)
                                                      : runApp(game, **platform, options, std::move(*run));
    if (!app) return fail(app.error());
    return finish(game, request, (*app)->run(), app->get());
}

Result<> playAndExport(const Game& game, PlayRequest request) {
    const bool exports = request.video || request.audio;
    request.headless = request.headless || (exports && (request.replay || request.autopilot));
    Result<AppOptions> options = chooseOptions(game, request);
    if (!options) return fail(options.error());
    if (Result<> writable = checkOutputs(request); !writable) return writable;
    Result<Replay> played = play(game, request, *options);
    if (!played) return fail(played.error());
    if (!exports) return {};
    options->overlay = false;
    options->crashFolder.clear();
    options->plan.autopilot = false;
    options->plan.replay = std::move(*played);
    return exportRun(game, std::move(*options), {request.video, request.audio});
}

} // namespace

int playCommand(const Game& game, const PlayRequest& request) {
    return statusOf(playAndExport(game, request));
}

int launchCommand(std::span<const Game> games) {
    return statusOf(launch(games));
}

} // namespace orrery
