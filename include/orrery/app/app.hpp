#pragma once

#include <orrery/app/detail/bindings.hpp>
#include <orrery/app/detail/frame_times.hpp>
#include <orrery/app/detail/quality_governor.hpp>
#include <orrery/app/detail/tilt.hpp>
#include <orrery/app/game.hpp>
#include <orrery/app/online_scores.hpp>
#include <orrery/app/overlay.hpp>
#include <orrery/app/run.hpp>
#include <orrery/app/saves.hpp>
#include <orrery/platform/platform.hpp>
#include <orrery/render/renderer.hpp>
#include <orrery/ui/detail/touch_controls.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace orrery {

class CrashReport;

/// The priorities of the app's own tasks. A game's task can go anywhere among them.
struct TaskPriority {
    static constexpr int events = 100; ///< platform events, into the screens or the bindings
    static constexpr int ticks = 200;  ///< for each tick that is due: an input, the rules, the recorder, `View::hear`
    static constexpr int update = 300; ///< `View::update`, and the top screen
    static constexpr int draw = 400;   ///< `View::draw`
    static constexpr int render = 500; ///< cull, sort, instance, and the passes
    static constexpr int audio = 600;
    static constexpr int present = 700;
};

/// The screens that every game has.
enum class Menu { none, launcher, title, help, levels, pause, settings, result, scores, seeds };

struct AppOptions {
    RunPlan plan{};
    Settings settings{};

    /// Where changes are kept. With none, they last as long as the app.
    std::string settingsFile{};
    std::string savesFolder{};

    /// What is open at the start. Behind the launcher and the title, the autopilot plays in place of the first run.
    Menu menu = Menu::none;

    /// The games that the launcher offers, of which this is one.
    std::span<const Game> library{};

    /// Give each run that is started from the title a seed of its own.
    bool freshSeeds = false;

    /// Stop after one run, this long after a win or a loss. Otherwise the result screen offers another.
    bool oneRun = false;
    float leaveAfterSeconds = 1;

    /// One tick a frame, as fast as possible. No score is kept.
    bool lockstep = false;

    /// When false, only `App::picture` draws.
    bool drawEveryFrame = true;

    std::optional<std::uint32_t> loseContextAt{};

    /// Whether to start the game's `Overlay`, if it has one, and whether that is open at once.
    bool overlay = false;
    bool overlayOpen = false;

    /// Where a crash leaves its run's replay. With none, crashes are left alone. One app at a time may have one.
    std::string crashFolder{};
};

/// A game in progress on a platform. It owns the services, and joins the modules through the tasks of its kernel.
/// It belongs to the thread that opened the platform.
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

    // ---- What screens do. Call these from a screen or a task, and not from a view's own functions.

    void open(Menu menu);

    /// Each closes the screens and starts a run. The one in progress has its score kept.
    void play(int level, std::optional<std::uint64_t> seed = {});
    void retry();
    void watch(Replay replay);
    void race(Replay ghost);
    void showTitle();

    void quit();

    /// Quits, for the launcher to start another of its games on that screen.
    void switchTo(const Game& game, Menu menu);

    /// Change `settings`, and then call this. The changes are saved once they have come to rest.
    void applySettings();

    /// Shows a message over the game for a few seconds, and logs it.
    void warn(const std::string& message);
    void clearWarning() { warningSeconds_ = 0; }

    // ---- What an overlay does

    /// Stops the run and the view, with no screen over them.
    void hold(bool held) { held_ = held; }
    bool held() const { return held_; }

    /// Plays one tick of a run that is held.
    void step(const Input& input);

    /// Goes on with another run, which has the same rules. Its score is not kept.
    void replaceRun(RunPlan plan, Run run);

    /// For the rest of the app's life.
    void stopKeepingScores() { keepsScores_ = false; }

    // ---- Where things stand

    const Game& game() const { return game_; }
    const AppOptions& options() const { return options_; }
    const RunPlan& plan() const { return plan_; }
    const Run& run() const { return run_; }
    Habitat habitat() const { return platform_.habitat(); }
    const detail::Tilt& tilt() const { return tilt_; }
    const detail::QualityGovernor& governor() const { return governor_; }
    bool onTitle() const { return services_.onTitle; }
    bool paused() const { return held_ || (ui_.top() != nullptr && !onTitle() && !run_.over()); }

    /// Of the run that has ended, on its level's table; 0 where it is not there.
    int rank() const { return rank_; }
    Summary summary() const;
    int levelsOpen() const;

    /// What `switchTo` asked for.
    const std::optional<std::pair<const Game*, Menu>>& next() const { return next_; }

    Settings& settings() { return options_.settings; }
    Assets& assets() { return assets_; }
    Saves& saves() { return saves_; }
    OnlineScores& online() { return online_; }
    Ui& ui() { return ui_; }
    Audio& audio() { return audio_; }
    Kernel& kernel() { return kernel_; }
    Clock& clock() { return clock_; }
    RenderTools& renderTools();
    const detail::FrameTimes& frameTimes() const { return frameTimes_; }
    const RenderStats& renderStats() const { return renderStats_; }

    struct Menus; ///< private to the engine

private:
    class DebugTools;

    App(const Game& game, Platform& platform, AppOptions options, Run firstRun);

    // app.cpp
    void updateView();
    void updateAudio();
    void saveSettings();

    /// Stops the app where `result` is an error. Returns whether all is well.
    template <class T> bool check(const Result<T>& result) {
        if (!result && !error_) error_ = result.error();
        quit_ = quit_ || !result;
        return result.has_value();
    }

    // app_events.cpp
    void handleEvents();
    void fitToPicture();
    void steerByTilt();
    void handle(const DeviceEvent& event);
    void handleInPlay(const DeviceEvent& event);
    void interrupt();
    void setSuspended(bool suspended);

    // app_runs.cpp
    void startRun(RunPlan plan, bool onTitle);
    void startDemo(int level);
    void beginRun();
    void runTicks();
    void afterRun();
    void keepScore();

    // app_pictures.cpp
    void drawView();
    RenderOptions renderOptions(const GlLoader& loader);
    bool deferred() const;
    void render();
    void governQuality(double frameSeconds);
    void writeDumps();
    void present();
    void dropRenderer();
    void loseContext();

    const Game& game_;
    Platform& platform_;
    AppOptions options_;
    RunPlan plan_; ///< of `run_`
    Run run_;

    Assets assets_;
    Audio audio_{assets_};
    Ui ui_{assets_};
    Saves saves_;
    OnlineScores online_;
    Kernel kernel_;
    Clock clock_;
    detail::Bindings bindings_;
    Services services_{assets_, audio_, ui_, saves_, options_.settings, bindings_.inputs(), kernel_, clock_, *this};
    detail::TouchControls touch_;
    detail::Tilt tilt_;
    detail::QualityGovernor governor_;
    Workers workers_;
    Frame frame_;
    std::optional<Renderer> renderer_; ///< made again by the first frame after a loss of context
    std::unique_ptr<AnyView> view_;
    std::unique_ptr<Menus> menus_;
    std::unique_ptr<DebugTools> debug_;
    std::unique_ptr<Overlay> overlay_;
    std::unique_ptr<CrashReport> crashReport_;
    std::vector<TaskId> foregroundTasks_;

    Settings appliedSettings_;
    Settings savedSettings_;
    std::optional<float> secondsToSave_;
    std::string warning_;
    float warningSeconds_ = 0;

    double lastTime_ = 0;
    double frameStart_ = 0;
    double viewSeconds_ = 0;
    float frameSeconds_ = 0;
    float blend_ = 1;
    float secondsSinceEnd_ = 0;
    bool scoreKept_ = false;
    int rank_ = 0;
    bool rendererIsStale_ = false;
    float qualityScale_ = 1; ///< of the scene
    bool typing_ = false;
    bool sensesTilt_ = false;
    bool holdsMouse_ = false;
    bool keepsScores_ = true;
    bool held_ = false;
    bool suspended_ = false;
    bool quit_ = false;
    std::optional<std::pair<const Game*, Menu>> next_;
    std::optional<Error> error_;
    detail::FrameTimes frameTimes_;
    RenderStats renderStats_;
};

} // namespace orrery
