#pragma once

#include <support/process.hpp>

#include <chrono>
#include <thread>

namespace orrery::test {

inline void pause(int milliseconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds{milliseconds});
}

/// An X server of the test's own, on which the real program opens a real window.
struct Desktop : testing::Test {
    Scratch scratch;
    Process server{{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24"}};
    std::string displayName;

    Desktop() {
        for (int tries = 0; tries < 600 && !server.out().ends_with('\n'); ++tries) pause(50);
        displayName = ":" + server.out().substr(0, server.out().find('\n'));
    }

    std::vector<std::string> orrery(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(),
                         {"env", "-u", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER=x11", "ALSOFT_DRIVERS=null",
                          "DISPLAY=" + displayName, "ORRERY_HOME=" + scratch.folder(), concat(ORRERY_BIN, "/orrery")});
        return arguments;
    }

    std::string xdotool(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", "DISPLAY=" + displayName, "timeout", "60", "xdotool"});
        const Finished finished = run(arguments);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out.substr(0, finished.out.find('\n'));
    }

    /// Waits for the window, and for the first frames, which compile shaders. With no window manager, keys go to the
    /// window under the mouse.
    std::string findWindow(const char* title) const {
        std::string window = xdotool({"search", "--sync", "--onlyvisible", "--name", title});
        xdotool({"mousemove", "--window", window, "300", "100"});
        pause(3000);
        return window;
    }
};

} // namespace orrery::test
