#include "folder_watch.hpp"

namespace orrery {

namespace fs = std::filesystem;

FolderWatch::FolderWatch(std::string path, Time since) : path_(std::move(path)), seen_(scan()), taken_(seen_) {
    std::erase_if(taken_, [&](const auto& file) { return file.second.first > since; });
}

FolderWatch::Stamps FolderWatch::scan() const {
    Stamps stamps;
    const auto add = [&](const std::string& name, const fs::directory_entry& entry) {
        std::error_code gone;
        if (entry.is_regular_file(gone)) stamps[name] = {entry.last_write_time(gone), entry.file_size(gone)};
    };
    std::error_code error;
    add("", fs::directory_entry{path_, error});
    for (fs::recursive_directory_iterator entry{path_, error}; !error && entry != end(entry); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.') || name.starts_with('#') || name.ends_with('~')) {
            entry.disable_recursion_pending();
        } else {
            add(entry->path().lexically_relative(path_).generic_string(), *entry);
        }
    }
    return stamps;
}

std::vector<std::string> FolderWatch::takeSaved() {
    Stamps now = scan();
    std::vector<std::string> saved;
    for (const auto& [name, stamp] : now) {
        const auto has = [&, name = name, stamp = stamp](const Stamps& stamps) {
            const auto found = stamps.find(name);
            return found != stamps.end() && found->second == stamp;
        };
        if (!has(seen_) || has(taken_)) continue;
        taken_[name] = stamp;
        saved.push_back(name);
    }
    seen_ = std::move(now);
    return saved;
}

std::vector<std::string> FolderWatch::names() const {
    std::vector<std::string> names;
    names.reserve(seen_.size());
    for (const auto& [name, stamp] : seen_) names.push_back(name);
    return names;
}

} // namespace orrery
