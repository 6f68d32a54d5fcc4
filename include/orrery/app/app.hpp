#pragma once

#include <orrery/app/bindings.hpp>
#include <orrery/app/frame_times.hpp>
#include <orrery/app/game.hpp>
#include <orrery/app/run.hpp>
#include <orrery/app/settings.hpp>
#include <orrery/platform/platform.hpp>
#include <orrery/render/renderer.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace orrery {

/// The priorities of the app's own tasks. A game's task can go anywhere among them.
struct TaskPriority {
    static constexpr int events = 100; ///< platform events, into the bindings
    static constexpr int ticks = 200;  ///< for each tick that is due: an input, the rules, the recorder, `View::hear`
    static constexpr int update = 300; ///< `View::update`
    static constexpr int draw = 400;   ///< `View::draw`
    static constexpr int render = 500; ///< cull, sort, instance, and the passes
    static constexpr int audio = 600;
    static constexpr int present = 700;
};

struct AppOptions {
    RunPlan plan{};
    Settings settings{};

    /// Stop after one run. Otherwise a press retries it, or goes on to the next level.
    bool oneRun = false;

    /// One tick a frame, as fast as possible, and no prompts.
    bool lockstep = false;

    /// When false, only `App::picture` draws.
    bool drawEveryFrame = true;

    std::optional<std::uint32_t> loseContextAt{};
};

/// A game in progress on a platform. It owns the services, and joins the modules through the tasks of its kernel.
class App {
public:
    /// `game` and `platform` must outlive it. It starts silent: see `audio`.
    static Result<std::unique_ptr<App>> start(const Game& game, Platform& platform, AppOptions options, Run firstRun);

    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    /// Runs every task once. Returns false when the app has quit, or failed.
    bool frame();

    /// Why it failed, if it did.
    const std::optional<Error>& error() const { return error_; }

    /// Draws the present moment again, and returns it.
    Result<Image> picture();

    const Run& run() const { return run_; }
    bool paused() const { return paused_; }
    Audio& audio() { return audio_; }
    Kernel& kernel() { return kernel_; }
    Clock& clock() { return clock_; }
    const FrameTimes& frameTimes() const { return frameTimes_; }
    const RenderStats& renderStats() const { return renderStats_; }

private:
    App(const Game& game, Platform& platform, AppOptions options, Run firstRun);

    void handleEvents();
    void handle(const DeviceEvent& event);
    bool handleAppKey(Key key);
    void runTicks();
    void updateView();
    void drawView();
    void render();
    void present();

    void beginRun();
    void startNextRun();
    bool offersNextRun() const;
    int levelAfter(const AnySimulation& simulation) const;
    void setPaused(bool paused);
    void setSuspended(bool suspended);
    void dropRenderer();
    void loseContext();

    /// Stops the app where `result` is an error. Returns whether all is well.
    template <class T> bool check(const Result<T>& result);

    const Game& game_;
    Platform& platform_;
    AppOptions options_;
    Run run_;

    Assets assets_;
    Audio audio_{assets_};
    Kernel kernel_;
    Clock clock_;
    Services services_{assets_, audio_, kernel_, clock_};
    Bindings bindings_;
    Frame frame_;
    std::optional<Renderer> renderer_; ///< made again by the first frame after a loss of context
    std::unique_ptr<AnyView> view_;
    std::vector<TaskId> foregroundTasks_;

    double lastTime_ = 0;
    double frameStart_ = 0;
    float frameSeconds_ = 0;
    float blend_ = 1;
    float secondsSinceEnd_ = 0;
    bool paused_ = false;
    bool suspended_ = false;
    bool quit_ = false;
    std::optional<Error> error_;
    FrameTimes frameTimes_;
    RenderStats renderStats_;
};

} // namespace orrery
