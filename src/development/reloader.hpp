#pragma once

#include "asset_watch.hpp"

#include <orrery/app/app.hpp>
#include <orrery/development/develop.hpp>

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace orrery {

/// Brings saved files into the running game. A thread of its own looks for them and converts them.
class Reloader {
public:
    Reloader(App& app, SourceFolders folders);
    Reloader(const Reloader&) = delete;
    Reloader& operator=(const Reloader&) = delete;
    ~Reloader();

    /// Applies what is ready. Returns whether a level changed, and so the run was replaced.
    bool update();

private:
    enum class Kind { asset, builtInLevel, customLevel };

    struct Change {
        Kind kind;
        Result<Converted> converted;
    };

    struct Watches {
        AssetWatch assets;
        FolderWatch levels;
        FolderWatch customLevel;
    };

    void watch(Watches watches);
    void readSaved(FolderWatch& watch, Kind kind);
    void deliver(Change change);

    Result<> loadBuiltInLevel(const Converted::File& file);
    Result<> restart(RunPlan plan);

    App& app_;
    SourceFolders folders_;
    EmbeddedFiles builtInLevels_;
    std::vector<EmbeddedFile> levels_; ///< in their place
    std::list<Change> inUse_;          ///< the bytes of levels and music, which are not copied

    std::mutex mutex_;
    std::condition_variable wake_;
    std::list<Change> ready_; ///< under the mutex
    bool stopping_ = false;   ///< likewise
    std::thread thread_;
};

} // namespace orrery
