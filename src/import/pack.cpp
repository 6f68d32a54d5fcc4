#include <orrery/import/pack.hpp>

#include "conversion.hpp"

#include <orrery/assets/archive.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <thread>

namespace orrery {
namespace {

namespace fs = std::filesystem;

/// In an unpacked folder, the list of what was written there. Nothing else is ever replaced or removed.
constexpr const char* manifestName = ".orrery-pack";

/// Art that someone would expect to find in the archive.
bool isUnreadArt(std::string_view name) {
    const std::vector<std::string_view> extensions = split(".webp .dds .ktx2 .exr .tif .tiff .m4a .aac .wma .3ds", " ");
    return std::find(extensions.begin(), extensions.end(), extensionOf(name)) != extensions.end();
}

bool isSameFile(const Path& a, const Path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

/// Follows links to folders, but not round in a circle. Hidden files, such as .git and macOS's ._ twins, are left out.
Result<> findAssets(const PackRequest& request, std::vector<Path>& above, std::vector<std::string>& names) {
    const Path folder = above.back();
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        const Path& path = entry->path();
        if (textOf(path.filename()).starts_with('.') || isSameFile(path, pathOf(request.out))) continue;
        if (std::error_code ignored; !entry->is_directory(ignored)) {
            const std::string name = textOf(path.lexically_relative(above.front()));
            if (kindOfAsset(name) != AssetKind::none) names.push_back(name);
            if (isUnreadArt(name)) logWarning(textOf(path), ": left out, since this format is not read");
        } else if (std::none_of(above.begin(), above.end(), [&](const Path& it) { return isSameFile(it, path); })) {
            above.push_back(path);
            if (Result<> found = findAssets(request, above, names); !found) return found;
            above.pop_back();
        }
    }
    if (error) return fail("cannot read the folder ", textOf(folder), ": ", error.message());
    return {};
}

std::vector<Result<Converted>> convertAll(const std::string& folder, const std::vector<std::string>& names,
                                          const Packer& packer, PackProgress progress) {
    std::vector<Result<Converted>> results(names.size());
    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    std::mutex reporting;
    const auto work = [&] {
        for (std::size_t i = next++; i < names.size(); i = next++) {
            results[i] = convertAssetApart(packer, folder, names[i]);
            const std::scoped_lock lock{reporting};
            progress(++done, names.size(), names[i]);
        }
    };
    std::vector<std::thread> threads(std::clamp(std::thread::hardware_concurrency(), 1u, 8u));
    for (std::thread& thread : threads) thread = std::thread{work};
    for (std::thread& thread : threads) thread.join();
    return results;
}

/// Each file once, however many assets name it. Assets of two kinds may share a name, as a model and its texture do.
std::vector<EmbeddedFile> gather(const std::string& folder, const std::vector<std::string>& names,
                                 const std::vector<Result<Converted>>& results, PackReport& report) {
    const auto label = [&](std::size_t i) { return labelOf(pathOf(folder), pathOf(names[i])); };
    std::map<std::pair<AssetKind, std::string_view>, std::size_t> owners;
    std::map<std::string_view, std::string_view> files;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!results[i]) report.errors.push_back(results[i].error());
        if (!results[i] || results[i]->files.empty()) continue;
        const AssetKind kind = kindOfAsset(names[i]);
        const std::string_view name = withoutExtension(names[i]);
        if (const auto [owner, isFirst] = owners.try_emplace({kind, name}, i); !isFirst) {
            report.errors.push_back({concat(label(owner->second), " and ", label(i), " would both be the ",
                                            nameOf(kind), " \"", name, "\"; rename or remove one")});
        }
        for (const Converted::File& file : results[i]->files) files.emplace(file.name, asText(file.bytes));
    }
    report.assets = owners.size();
    std::vector<EmbeddedFile> list;
    list.reserve(files.size());
    for (const auto& [path, contents] : files) list.push_back({path, contents});
    return list;
}

bool holds(const Path& path, std::string_view contents) {
    const Result<Bytes> bytes = readFile(textOf(path));
    return bytes && asText(*bytes) == contents;
}

Result<> writeUnlessSame(const Path& path, std::string_view contents) {
    if (holds(path, contents)) return {}; // its date stays, so a build that watches it does no work
    if (Result<> made = makeFolder(textOf(path.parent_path())); !made) return made;
    return writeFile(textOf(path), asBytes(contents));
}

/// With the folders that it leaves empty.
void removeStale(const Path& folder, Path name) {
    if (name.is_absolute() || std::find(name.begin(), name.end(), "..") != name.end()) return;
    for (std::error_code ignored; !name.empty() && fs::remove(folder / name, ignored);) name = name.parent_path();
}

Result<> writeUnpacked(const Path& folder, EmbeddedFiles files) {
    const Bytes manifest = readFile(textOf(folder / manifestName)).value_or(Bytes{});
    const std::vector<std::string_view> lines = split(asText(manifest), "\n");
    std::set<std::string_view> stale{lines.begin(), lines.end()};
    std::string listed;
    for (const EmbeddedFile& file : files) {
        const Path path = folder / pathOf(file.path);
        if (std::error_code ignored;
            stale.erase(file.path) == 0 && fs::exists(path, ignored) && !holds(path, file.contents))
            return fail(textOf(path), " is in the way, and orrery pack did not write it");
        listed += concat(file.path, "\n");
    }

    // In this order, a run that is cut short leaves no file which is not on the list.
    for (const std::string_view name : stale) removeStale(folder, pathOf(name));
    Result<> written = writeUnlessSame(folder / manifestName, listed);
    for (const EmbeddedFile& file : files) {
        if (written) written = writeUnlessSame(folder / pathOf(file.path), file.contents);
    }
    return written;
}

Result<> checkOutput(const PackRequest& request) {
    if (isSameFile(pathOf(request.folder), pathOf(request.out)))
        return fail("cannot write into ", request.out, ": it is the folder that is being packed");
    if (request.unpacked) return {};
    if (kindOfAsset(request.out) != AssetKind::none)
        return fail("cannot write ", request.out, ": that is an asset's extension; use one such as .pack");
    return checkWritable(request.out);
}

Result<> write(const PackRequest& request, EmbeddedFiles files, PackReport& report) {
    if (request.unpacked) {
        for (const EmbeddedFile& file : files) report.bytes += file.contents.size();
        return writeUnpacked(pathOf(request.out), files);
    }
    const Result<Bytes> archive = encodeArchive(files);
    if (!archive) return fail("cannot write ", request.out, ": ", archive.error().message);
    report.bytes = archive->size();
    return writeFile(request.out, *archive);
}

} // namespace

PackReport pack(const PackRequest& request, const Packer& packer, PackProgress progress) {
    std::vector<Path> above{pathOf(request.folder)};
    std::vector<std::string> names;
    Result<> ready = checkOutput(request);
    if (ready) ready = findAssets(request, above, names);
    if (!ready) return {.errors = {ready.error()}};
    std::sort(names.begin(), names.end());

    PackReport report;
    const std::vector<Result<Converted>> results = convertAll(request.folder, names, packer, progress);
    const std::vector<EmbeddedFile> files = gather(request.folder, names, results, report);
    if (!report.errors.empty()) return report;
    if (const Result<> written = write(request, files, report); !written) report.errors.push_back(written.error());
    return report;
}

} // namespace orrery
