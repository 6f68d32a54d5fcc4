#include "conversion.hpp"

#include <algorithm>

namespace orrery {
namespace {

Path absoluteOf(const Path& folder) {
    std::error_code ignored; // the file is then reported as missing
    return std::filesystem::weakly_canonical(std::filesystem::absolute(folder.empty() ? "." : folder, ignored),
                                             ignored);
}

} // namespace

std::string labelOf(const Path& folder, const Path& name) {
    return textOf(folder == "." ? name : folder / name);
}

Conversion::Conversion(const std::string& folder, const std::string& name)
    : folderAsGiven_(pathOf(folder)),
      folder_(absoluteOf(folderAsGiven_)),
      name_(textOf(pathOf(name).lexically_normal())),
      path_(folder_ / pathOf(name_)) {}

std::string Conversion::label(const Path& path) const {
    return labelOf(folderAsGiven_, path.lexically_proximate(folder_));
}

std::optional<std::string> Conversion::nameOf(const Path& path) const {
    const Path name = path.lexically_relative(folder_);
    if (name.empty() || *name.begin() == "..") return std::nullopt;
    return textOf(name);
}

Result<Bytes> Conversion::read(const Path& path) {
    std::vector<std::string>& sources = result_.sources;
    const std::string source = textOf(path.lexically_proximate(folder_));
    if (std::find(sources.begin(), sources.end(), source) == sources.end()) sources.push_back(source);
    return readFile(label(path));
}

void Conversion::add(const std::string& name, ByteSpan bytes) {
    std::vector<Converted::File>& files = result_.files;
    if (std::none_of(files.begin(), files.end(), [&](const Converted::File& file) { return file.name == name; }))
        files.push_back({name, {bytes.begin(), bytes.end()}});
}

std::string Conversion::wayTo(const std::string& name) const {
    return textOf((folder_ / pathOf(name)).lexically_relative(path_.parent_path()));
}

} // namespace orrery
