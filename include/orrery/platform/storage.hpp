#pragma once

#include <orrery/core/result.hpp>

#include <cstdint>
#include <string>

namespace orrery {

/// Where one game keeps a user's files. Neither need exist yet, and both are empty for a user with no home.
struct UserFolders {
    std::string settings;
    std::string saves;

    /// Both are `$ORRERY_HOME/<game>` where that is set. Otherwise they are `orrery/<game>` in XDG's folders, in
    /// %APPDATA% on Windows, or in ~/Library/Application Support on macOS.
    static UserFolders of(std::string_view game);
};

/// Has the programs that change a file in a folder take turns. It waits for its turn, for two seconds at most, and a
/// program that dies gives its turn up.
class FolderLock {
public:
    explicit FolderLock(const std::string& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    /// Fails where another program has kept the lock.
    const Result<>& status() const { return status_; }

private:
    std::intptr_t handle_ = -1;
    Result<> status_;
};

} // namespace orrery
