#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace orrery {

/// Notices files being saved. It asks for their times and sizes, which works alike on every system, on shared folders,
/// and for editors that save by renaming.
class FolderWatch {
public:
    using Time = std::filesystem::file_time_type;

    /// `path` is a folder, or one file, whose name is then "". Those written after `since` count as saved.
    FolderWatch(std::string path, Time since);

    /// The names within it of those that changed before the last call, and not since: one that is still being written
    /// waits. Hidden files and editors' backups are left out.
    std::vector<std::string> takeSaved();

    std::vector<std::string> names() const;
    std::string pathOf(const std::string& name) const { return name.empty() ? path_ : path_ + "/" + name; }

private:
    using Stamps = std::map<std::string, std::pair<Time, std::uintmax_t>>;
    Stamps scan() const;

    std::string path_;
    Stamps seen_;
    Stamps taken_;
};

} // namespace orrery
