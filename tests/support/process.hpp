#pragma once

#include "checks.hpp"

#include <string>
#include <vector>

#include <sys/types.h>

namespace orrery::test {

struct Finished {
    int status = 0; ///< 128 and up for a signal
    std::string out;
    std::string err;
};

/// Another program, started with no shell. It is stopped if it outlives this.
class Process {
public:
    /// To change its environment, start it through `env`.
    explicit Process(std::vector<std::string> command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void signal(int number) const;

    /// What it has printed so far.
    std::string out() const { return readText(scratch_.path("out")); }

    pid_t id() const { return id_; }

    Finished wait();

private:
    Scratch scratch_;
    pid_t id_ = 0;
};

inline Finished run(std::vector<std::string> command) {
    return Process{std::move(command)}.wait();
}

/// Whether it exited with `status` after one line on standard error, which holds `part`.
testing::AssertionResult refused(const Finished& finished, int status, std::string_view part);

/// The text of a top-level value in a flat JSON object, without quotes.
std::string jsonField(const std::string& json, std::string_view key);

} // namespace orrery::test
