#include "rules.hpp"

#include <orrery/app/app.hpp>
#include <orrery/testing/test.hpp>

using namespace courier;

ORRERY_TEST("the run that version 1.0 recorded still verifies") {
    const Result<Replay> replay = loadReplay("courier.replay");
    ORRERY_EXPECT(replay);
    const Result<Verdict> verdict = verify(thisGame().rules, *replay);
    ORRERY_EXPECT(verdict);
    ORRERY_EXPECT(verdict->valid() && verdict->run == replay->end && verdict->run.ticks > 300);
}

ORRERY_TEST("a simulation is a value, and a recorder writes it down") {
    Result<Simulation<Courier>> simulation =
        Simulation<Courier>::create({.seed = 3, .options = {{"Speed", 5}}, .rulesVersion = 1});
    ORRERY_EXPECT(simulation);
    const Simulation<Courier> snapshot = *simulation;
    Recorder recorder{"courier", *simulation, Device::phone};
    for (int tick = 0; tick < 90; ++tick) {
        simulation->step(Input{}.setAxis(Stick::along, 1));
        recorder.record(*simulation);
    }
    const Result<Replay> replay = decodeReplay(encodeReplay(recorder.replay(*simulation)), "walk");
    ORRERY_EXPECT(replay);
    Result<Playback> playback = Playback::start(describe<Courier>(info()), *replay);
    ORRERY_EXPECT(playback);
    while (!playback->done()) playback->step();
    ORRERY_EXPECT(!playback->mismatch() && playback->simulation().hash() == simulation->hash());
    *simulation = snapshot;
    ORRERY_EXPECT(simulation->ticks() == 0 && simulation->hash() == snapshot.hash());
}

ORRERY_TEST("a script jumps and lands, and the picture has the courier, the lawn and the HUD") {
    Playtest<Courier> game{thisGame(), {.seed = 3}};
    ORRERY_EXPECT(game.advanceUntil([&] { return game.count<Bumped>() == 1; }));
    game.press(Button::jump);
    game.tap({1, 2});
    ORRERY_EXPECT(!game.world().get<Mover>(game.rules().walker).ground);
    ORRERY_EXPECT(std::get<Vec2>(game.rules().lastCall) == Vec2(1, 2));
    game.advance(ticksPerSecond);

    const Result<Image> picture = game.picture({320, 180});
    ORRERY_EXPECT(picture);
    const Pixel hud = pixelAt(*picture, {0.05f, 0.12f});
    const Pixel courier = pixelAt(*picture, {0.5f, 0.5f});
    const Pixel lawn = pixelAt(*picture, {0.9f, 0.8f});
    ORRERY_EXPECT(hud == Pixel{255, 0, 0} && courier.b > courier.r + 40 && lawn.g > lawn.b + 40);
}

ORRERY_TEST("an app of one's own runs frames, and opens screens") {
    const Game game = thisGame();
    const Result<std::unique_ptr<Platform>> platform = openHeadless({96, 54});
    ORRERY_EXPECT(platform);
    AppOptions options{
        .plan = {.setup = {.seed = 3}, .autopilot = true}, .settings = game.defaultSettings(), .lockstep = true};
    ORRERY_EXPECT(options.settings.set("Quality", "low"));
    Result<Run> run = Run::start(game.rules, options.plan);
    ORRERY_EXPECT(run);
    const Result<std::unique_ptr<App>> started = App::start(game, **platform, options, std::move(*run));
    ORRERY_EXPECT(started);
    App& app = **started;
    ORRERY_EXPECT(app.frame() && app.frame() && app.run().simulation().ticks() == 2);
    app.open(Menu::pause);
    ORRERY_EXPECT(app.frame() && app.paused() && app.run().simulation().ticks() == 2);
    ORRERY_EXPECT(app.renderStats().drawCalls > 0 && app.assets().sounds.find("sounds/chime") != nullptr);
    app.quit();
    ORRERY_EXPECT(!app.frame() && !app.error());
}
