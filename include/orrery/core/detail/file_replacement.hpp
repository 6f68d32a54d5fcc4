#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/result.hpp>

#include <cstdio>
#include <string>

namespace orrery::detail {

/// `writeFile` in steps: a new file beside its target, which takes the target's place on `commit` and is removed
/// otherwise. A device or a pipe is written to directly.
class FileReplacement {
public:
    explicit FileReplacement(std::string path);
    FileReplacement(const FileReplacement&) = delete;
    FileReplacement& operator=(const FileReplacement&) = delete;
    ~FileReplacement();

    /// The first fault so far. Writing goes on quietly after one, and `commit` reports it.
    Result<> status() const;

    void write(ByteSpan bytes);
    Result<> flush();
    Result<> commit();

    /// For another program to write or read.
    const std::string& temporaryPath() const { return temporary_; }

private:
    void check(bool succeeded);

    std::string path_;
    std::string target_;
    std::string temporary_;
    std::FILE* file_ = nullptr;
    int error_ = 0;
};

} // namespace orrery::detail
