#include "conversion.hpp"

#include <orrery/core/encodings.hpp>

#include <algorithm>

namespace orrery {

std::string labelOf(const Path& folder, const Path& name) {
    return textOf(folder == "." ? name : folder / name);
}

Conversion::Conversion(const std::string& folder, const std::string& name, std::span<const std::string> allowed)
    : folderAsGiven_(pathOf(folder)),
      folder_(realPathOf(folderAsGiven_)),
      name_(textOf(pathOf(name).lexically_normal())),
      path_(folder_ / pathOf(name_)),
      allowed_(folder, allowed) {}

std::string Conversion::label(const Path& path) const {
    return labelOf(folderAsGiven_, path.lexically_proximate(folder_));
}

std::optional<std::string> Conversion::nameOf(const Path& path) const {
    const Path name = path.lexically_relative(folder_);
    if (name.empty() || *name.begin() == "..") return std::nullopt;
    return textOf(name);
}

bool Conversion::mayRead(const Path& path) const {
    return allowed_.contain(pathOf(label(path)));
}

Result<Bytes> Conversion::read(const Path& path) {
    if (!mayRead(path)) {
        const char* verb = path == path_ ? ": it leads to " : ": it uses ";
        const Error refusal{concat(label(), verb, AllowedPlaces::refusal(path))};
        if (confined_) confined_ = fail(refusal);
        return fail(refusal);
    }
    std::vector<std::string>& sources = result_.sources;
    const std::string source = textOf(path.lexically_proximate(folder_));
    if (std::find(sources.begin(), sources.end(), source) == sources.end()) sources.push_back(source);
    return readFile(label(path));
}

Result<Converted> Conversion::convertOther(const Path& path) {
    Conversion other = *this;
    other.name_ = nameOf(path).value_or(textOf(path.filename()));
    other.path_ = path;
    other.result_.files.clear();
    Result<Converted> converted = convert(other);
    if (converted) result_.sources = converted->sources;
    return converted;
}

Result<std::string> Conversion::text(const Path& path, ByteSpan bytes) {
    Result<TextFile> file = decodeTextFile(bytes, label(path));
    if (!file) return fail(file.error());
    if (file->warning.empty()) return std::move(file->text);
    if (warnings_.insert(file->warning).second) logWarning(file->warning);
    return detail::decodeKeepingStrays(bytes, label(path));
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
