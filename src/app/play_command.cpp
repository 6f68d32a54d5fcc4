#include "choices.hpp"
#include "commands.hpp"
#include "report.hpp"

#include <orrery/app/app.hpp>
#include <orrery/core/log.hpp>

#include <cmath>
#include <random>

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
    AppOptions options{
        .oneRun =
            request.headless || request.json || request.ticks || request.record || request.replay || request.screenshot,
        .lockstep = request.headless,
        .drawEveryFrame = !request.headless || request.render,
        .loseContextAt = request.loseContextAt,
    };
    RunPlan& plan = options.plan;
    plan.autopilot = request.autopilot;
    plan.maxTicks = request.ticks.value_or(plan.maxTicks);

    Result<> ready = loadIfNamed(request.replay, plan.replay);
    if (ready) ready = loadIfNamed(request.ghost, plan.ghost);
    if (plan.ghost) {
        plan.setup = plan.ghost->setup;
    } else if (!request.headless) {
        plan.setup.seed = std::random_device{}() % 1000000; // short enough to tell a friend
    }
    if (ready) ready = applyChoice(game.rules, request.world, plan.setup, options.settings);

    // Before the run, which might be someone's best.
    if (ready && request.record) ready = checkWritable(*request.record);
    if (ready && request.screenshot) ready = checkWritable(*request.screenshot);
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
                    : openWindow({game.title, size, settings.fullScreen != 0, settings.vsync != 0});
}

Result<> saveScreenshot(App& app, const std::string& path) {
    const Result<Image> picture = app.picture();
    if (!picture) return fail(picture.error());
    return writeFile(path, encodePng(*picture));
}

/// Saves and reports what was played. `app` is null where nothing was drawn.
Result<> finish(const Game& game, const PlayRequest& request, const Run& run, App* app) {
    Result<> done = request.record ? saveReplay(*request.record, run.replay()) : Result<>{};
    if (done && app != nullptr && app->error()) done = fail(app->error().value_or(Error{}));
    if (done && app != nullptr && request.screenshot) done = saveScreenshot(*app, *request.screenshot);
    if (!done) return done;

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
    printLine(request.json ? json.str() : runAsText(game.rules.name, setup, summary));

    if (const std::optional<Mismatch> mismatch = run.mismatch())
        return fail(request.replay.value_or(""), ": ", mismatch->reason);
    return {};
}

Result<> play(const Game& game, const PlayRequest& request) {
    Result<AppOptions> options = optionsFor(game, request);
    if (!options) return fail(options.error());
    Result<Run> run = Run::start(game.rules, options->plan);
    if (!run) return fail(run.error());

    if (request.autopilot && options->plan.setup.level == 0 && game.rules.solve) {
        if (const auto route = game.rules.solve(run->simulation()); !route) logWarning(route.error().message);
    }

    const bool needsPictures = !request.headless || request.render || request.screenshot || request.loseContextAt;
    if (!needsPictures) {
        while (!run->over()) run->step({});
        return finish(game, request, *run, nullptr);
    }

    const Result<std::unique_ptr<Platform>> platform = openPlatform(game, options->settings, request.headless);
    if (!platform) return fail(platform.error());
    const Result<std::unique_ptr<App>> started = App::start(game, **platform, std::move(*options), std::move(*run));
    if (!started) return fail(started.error());
    App& app = **started;
    if (!request.headless) {
        if (const Result<> sound = app.audio().openDevice(); !sound)
            logWarning(sound.error().message, ", so the game is silent");
    }
    while (app.frame()) {
    }
    return finish(game, request, app.run(), &app);
}

} // namespace

int playCommand(const Game& game, const PlayRequest& request) {
    const Result<> played = play(game, request);
    if (!played) logError(played.error().message);
    return played ? exitDone : exitFailed;
}

} // namespace orrery
