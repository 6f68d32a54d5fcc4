#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/result.hpp>

#include <cstdio>

namespace orrery {

/// The ffmpeg program, started with no shell, and fed through its standard input.
class Ffmpeg {
public:
    explicit Ffmpeg(std::vector<std::string> arguments);
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;
    ~Ffmpeg();

    /// False once it has stopped listening.
    bool write(ByteSpan bytes) const;

    /// Waits for it to end. A failure carries what it said.
    Result<> finish();

private:
    int process_ = 0;
    int input_ = -1;
    int startError_ = 0;
    std::FILE* messages_;
};

} // namespace orrery
