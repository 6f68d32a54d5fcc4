// The real program in a real window, on an X server of the test's own.
#include <support/process.hpp>

#include <droid-runner/rules/runner.hpp>

#include <orrery/sim/playback.hpp>

#include <chrono>
#include <csignal>
#include <thread>

namespace orrery::test {
namespace {

void pause(int milliseconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds{milliseconds});
}

struct Window : testing::Test {
    Scratch scratch;
    Process server{{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24"}};
    std::string display;

    Window() {
        for (int tries = 0; tries < 600 && !server.out().ends_with('\n'); ++tries) pause(50);
        display = "DISPLAY=:" + server.out().substr(0, server.out().find('\n'));
    }

    /// On a level with nothing in it, so that no timing can end the run.
    std::vector<std::string> command() const {
        const std::string level = scratch.write(
            "empty.tmj", R"({"width": 1000, "height": 4, "tilewidth": 8, "tileheight": 8, "layers": []})");
        return {"env",
                "-u",
                "WAYLAND_DISPLAY",
                "SDL_VIDEODRIVER=x11",
                "ALSOFT_DRIVERS=null",
                display,
                concat(ORRERY_BIN, "/orrery"),
                "play",
                "droid-runner",
                "--size",
                "320x180",
                "--set",
                "ShadowMapSize=256",
                "--level",
                level,
                "--record",
                scratch.path("run.replay")};
    }

    std::string xdotool(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", display, "timeout", "60", "xdotool"});
        const Finished finished = run(arguments);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out.substr(0, finished.out.find('\n'));
    }

    /// Waits for the window, and for the first frames, which compile shaders. With no window manager, keys go to the
    /// window under the mouse.
    std::string findWindow() const {
        std::string window = xdotool({"search", "--sync", "--onlyvisible", "--name", "Droid Runner"});
        xdotool({"mousemove", "--window", window, "100", "100"});
        pause(3000);
        return window;
    }

    int recordedJumps() const {
        Playback playback = must(Playback::start(droid_runner::rules(), must(loadReplay(scratch.path("run.replay")))));
        int jumps = 0;
        while (!playback.done()) {
            playback.step();
            jumps += playback.simulation().world().events().count<droid_runner::Jumped>();
        }
        EXPECT_FALSE(playback.mismatch());
        EXPECT_GT(playback.simulation().ticks(), 0);
        return jumps;
    }
};

TEST_F(Window, KeysAndAClickAreJumpsInTheReplay) {
    Process game{command()};
    const std::string window = findWindow();
    for (const std::vector<std::string>& action : {std::vector<std::string>{"key", "space"},
                                                   {"key", "Up"},
                                                   {"key", "x"},
                                                   {"windowsize", window, "400", "200"},
                                                   {"click", "1"}}) {
        xdotool(action);
        pause(action[1] == "x" ? 0 : 1500); // twice as long as a jump
    }
    xdotool({"key", "Escape", "Escape"});

    const Finished finished = game.wait();
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(recordedJumps(), 3);
}

TEST_F(Window, TheReplayIsSavedWhenTheProgramIsToldToStop) {
    Process game{command()};
    findWindow();
    game.signal(SIGTERM);
    EXPECT_EQ(game.wait().status, 0);
    EXPECT_EQ(recordedJumps(), 0);
}

} // namespace
} // namespace orrery::test
