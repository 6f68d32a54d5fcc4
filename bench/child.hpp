#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace bench {

/// Another program, which is asked to stop when this ends.
class Child {
public:
    /// `variables` are NAME=VALUE, and take the place of this process's own.
    explicit Child(std::vector<std::string> command, std::vector<std::string> variables = {});
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// Waits for a line of its standard output. Empty where it did not start, or ends first.
    std::string readLine();

    /// The most of its pages that have been in memory at once. 0 once it has ended.
    std::size_t peakBytes() const;

private:
    pid_t id_ = 0;
    std::FILE* output_ = nullptr;
};

/// Sees that `DISPLAY` names an X server while it lives, by starting Xvfb where it names none. Make it before any
/// thread.
class Display {
public:
    Display();

    /// False where there is neither.
    explicit operator bool() const { return open_; }

private:
    std::optional<Child> server_;
    bool open_ = true;
};

/// An empty folder for a game's settings and saves, so that the user's own take no part.
class Home {
public:
    Home();
    Home(const Home&) = delete;
    Home& operator=(const Home&) = delete;
    ~Home();

    explicit operator bool() const { return !path_.empty(); }
    std::string variable() const { return "ORRERY_HOME=" + path_; }

private:
    std::string path_;
};

} // namespace bench
