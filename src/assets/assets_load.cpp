// Apart from assets.cpp, so that a program which loads no files links no decoders.
#include <orrery/assets/assets.hpp>

#include <orrery/assets/gltf.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery {
namespace {

template <class Asset> Result<> shelve(Shelf<Asset>& shelf, Id name, Result<Asset> asset) {
    if (!asset) return fail(asset.error());
    shelf.add(name, std::move(*asset));
    return {};
}

/// `root` + `path` is what `read` takes, and what messages say.
Result<> loadFile(Assets& assets, const std::string& root, std::string_view path, const FileReader& read) {
    const std::size_t dot = std::min(path.rfind('.'), path.size());
    const Id name = Id::of(path.substr(0, dot));
    const std::string full = concat(root, path);
    const auto is = [&](auto... extensions) { return (equalIgnoringCase(path.substr(dot), extensions) || ...); };
    const auto decode = [&](auto& shelf, auto decoder) -> Result<> {
        const Result<Bytes> bytes = read(full);
        if (!bytes) return fail(bytes.error());
        return shelve(shelf, name, decoder(*bytes, full));
    };

    if (is(".glb", ".gltf")) return shelve(assets.models, name, loadGltf(full, read));
    if (is(".png", ".jpg", ".jpeg", ".tga", ".bmp")) return decode(assets.images, decodeImage);
    if (is(".wav")) return decode(assets.sounds, decodeWav);
    if (is(".ttf")) return decode(assets.fonts, Font::decode);
    return {};
}

Result<> loadFiles(Assets& assets, const std::string& root, const std::vector<std::string>& paths,
                   const FileReader& read) {
    Result<> first;
    for (const std::string& path : paths) {
        Result<> loaded = loadFile(assets, root, path, read);
        if (first) first = std::move(loaded);
    }
    return first;
}

} // namespace

Result<> Assets::load(EmbeddedFiles files) {
    std::vector<std::string> paths;
    for (const EmbeddedFile& file : files) paths.emplace_back(file.path);
    return loadFiles(*this, "", paths, [files](const std::string& path) -> Result<Bytes> {
        const Result<ByteSpan> bytes = readFile(files, std::filesystem::path{path}.lexically_normal().generic_string());
        if (!bytes) return fail(bytes.error());
        return Bytes{bytes->begin(), bytes->end()};
    });
}

Result<> Assets::loadFolder(const std::string& folder) {
    std::vector<std::string> paths;
    std::error_code error;
    using Walk = std::filesystem::recursive_directory_iterator;
    for (Walk entry{folder, error}; !error && entry != Walk{}; entry.increment(error)) {
        std::error_code ignored; // a broken link is reported when it is read
        if (!entry->is_directory(ignored)) paths.push_back(entry->path().lexically_relative(folder).generic_string());
    }
    if (error) return fail("cannot read the folder ", folder, ": ", error.message());
    std::sort(paths.begin(), paths.end());
    return loadFiles(*this, folder + "/", paths, [](const std::string& path) { return readFile(path); });
}

} // namespace orrery
