#include <orrery/platform/storage.hpp>

#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#ifdef __ANDROID__
#include <SDL_system.h>
#endif

namespace orrery {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): nothing sets one once there are threads
    return value != nullptr ? value : "";
}

} // namespace

UserFolders UserFolders::of(std::string_view game) {
    const auto folder = [&](const char* xdg, const char* withinHome) -> std::string {
#ifdef __ANDROID__
        if (const char* own = SDL_AndroidGetInternalStoragePath()) return concat(own, "/", game);
#endif
        if (!variable("ORRERY_HOME").empty()) return concat(variable("ORRERY_HOME"), "/", game);
#ifdef __APPLE__
        withinHome = "/Library/Application Support";
#endif
        if (variable(xdg).starts_with('/')) return concat(variable(xdg), "/orrery/", game);
        return variable("HOME").empty() ? "" : concat(variable("HOME"), withinHome, "/orrery/", game);
    };
    return {folder("XDG_CONFIG_HOME", "/.config"), folder("XDG_DATA_HOME", "/.local/share")};
}

FolderLock::FolderLock(const std::string& folder)
    : handle_(open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    // A file system that has no locks is used without one.
    for (int tries = 0; flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++tries) {
        if (tries == 2000) {
            status_ = fail("cannot write in ", folder, ": another program has it locked");
            return;
        }
        usleep(1000);
    }
}

FolderLock::~FolderLock() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

} // namespace orrery
