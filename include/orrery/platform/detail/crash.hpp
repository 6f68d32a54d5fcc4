#pragma once

#include <orrery/core/bytes.hpp>

#include <string>

namespace orrery::detail {

/// While it lasts, a crash or a failed assertion writes one file, says where, and then takes its usual course. There
/// is one at a time. In a browser, the page offers the file.
class CrashFile {
public:
    /// Gives what to write, or nothing. It runs in a signal handler, so it must not allocate or lock.
    using Contents = ByteSpan (*)(void* context);

    /// The folders in `path` are made when they are needed.
    CrashFile(std::string path, Contents contents, void* context);
    CrashFile(const CrashFile&) = delete;
    CrashFile& operator=(const CrashFile&) = delete;
    ~CrashFile();

    /// What the handler does.
    static void writeNow();

private:
    std::string path_;
    Contents contents_;
    void* context_;
};

} // namespace orrery::detail
