#include "pack_survey.hpp"

#include "conversion.hpp"

#include <orrery/assets/archive.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace orrery {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t maxSourceBytes = 256 * mebibyte; // as `readFile` has it

/// Art that someone would expect to find in the archive.
constexpr std::string_view unreadArt = ".avif .heic .jxl .svg .dds .ktx .ktx2 .tif .tiff .m4a .aac .wma "
                                       ".mid .mod .xm .mp4 .webm .3ds .md3 .x3d .usdz .vox .ldtk .ttc .woff .woff2";

/// Formats that go into an archive as they are.
constexpr std::string_view copiedFormats =
    ".png .jpg .jpeg .ttf .otf .tilemap .recipe .sounds .glsl .cube .sky .irradiance";

/// Side files that no asset names. Each lies beside the model that it is for.
constexpr std::string_view bakeFormats = ".fracture .decompose";

bool isAmong(const std::string& extension, std::string_view extensions) {
    return !extension.empty() && concat(extensions, " ").find(extension + " ") != std::string::npos;
}

class Survey {
public:
    Survey(const PackRequest& request, std::vector<Error>& errors)
        : request_(request), errors_(errors), out_(pathOf(request.out)), allowed_(request.folder, request.allowed) {}

    std::vector<std::string> take() {
        for (const std::string& place : request_.allowed) {
            if (std::error_code ignored; !fs::exists(pathOf(place), ignored))
                refuse("cannot allow ", place, ": there is no such folder or file");
        }
        walk(pathOf(request_.folder), "");
        if (isFull()) {
            refuse("cannot pack ", request_.folder, ": it has more assets than an archive's limit of ", maxArchiveFiles,
                   " files");
        } else {
            std::sort(names_.begin(), names_.end());
            dropTwins();
            checkNames();
            checkBakeFiles();
        }
        if (!request_.unpacked && copiedBytes_ > maxArchiveBytes) {
            refuse("cannot pack ", request_.folder, ": ", copiedBytes_, " bytes is over an archive's limit of ",
                   maxArchiveBytes);
        }
        return std::move(names_);
    }

private:
    template <class... Pieces> void refuse(const Pieces&... pieces) { errors_.push_back({concat(pieces...)}); }

    bool isFull() const { return !request_.unpacked && names_.size() > maxArchiveFiles; }
    std::string label(const std::string& name) const { return labelOf(pathOf(request_.folder), pathOf(name)); }

    /// Follows symbolic links to folders, and detects cycles. Hidden files, such as .git and macOS's ._ files, are
    /// skipped.
    void walk(const Path& folder, const std::string& prefix) {
        above_.push_back(folder);
        std::error_code error;
        for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{} && !isFull();
             entry.increment(error)) {
            const Path& path = entry->path();
            const std::string name = textOf(path.filename());
            if (name.starts_with('.') || (request_.unpacked && isSameFile(path, out_))) continue;
            if (std::error_code ignored; !entry->is_directory(ignored)) {
                addFile(*entry, prefix + name);
            } else if (std::none_of(above_.begin(), above_.end(),
                                    [&](const Path& it) { return isSameFile(it, path); }) &&
                       isAllowed(path)) {
                walk(path, concat(prefix, name, "/"));
            }
        }
        if (error) refuse("cannot read the folder ", textOf(folder), ": ", error.message());
        above_.pop_back();
    }

    bool isAllowed(const Path& path) {
        if (allowed_.contain(path)) return true;
        refuse(textOf(path), ": it leads to ", AllowedPlaces::refusal(path));
        return false;
    }

    void addFile(const fs::directory_entry& file, const std::string& name) {
        const std::string extension = extensionOf(name);
        if (kindOfAsset(extension) == AssetKind::none) {
            if (isAmong(extension, unreadArt)) logWarning(label(name), ": left out, since this format is not read");
            if (isAmong(extension, bakeFormats)) bakeFiles_.insert(name);
            return;
        }
        std::error_code unreadable; // which its conversion reports
        if (file.is_symlink(unreadable) && !isAllowed(file.path())) return;
        const std::uintmax_t bytes = file.file_size(unreadable);
        if (!unreadable && bytes > maxSourceBytes) {
            refuse(label(name), ": larger than the limit of ", maxSourceBytes, " bytes");
            return;
        }
        if (!unreadable && extension == ".json") {
            if (const Result<Bytes> json = readFile(label(name)); json && !looksLikeMap(*json)) return;
        }
        if (!unreadable && isAmong(extension, copiedFormats)) copiedBytes_ += bytes;
        names_.push_back(name);
    }

    /// A glTF file may have a WebP texture beside its fallback of the same name, and an artist may keep an OpenEXR
    /// master beside what was exported from it. The other one is then the asset.
    void dropTwins() {
        const auto yields = [](const std::string& file) { return isAmong(extensionOf(file), ".webp .exr"); };
        std::set<std::pair<AssetKind, std::string>> others;
        for (const std::string& file : names_) {
            if (!yields(file)) others.emplace(kindOfAsset(file), withoutExtension(file));
        }
        std::erase_if(names_, [&](const std::string& file) {
            return yields(file) && others.contains({kindOfAsset(file), std::string{withoutExtension(file)}});
        });
    }

    /// Assets of two kinds may share a name, as a model and its texture do.
    void checkNames() {
        std::map<std::pair<AssetKind, std::string_view>, const std::string*> owners;
        for (const std::string& file : names_) {
            const AssetKind kind = kindOfAsset(file);
            const std::string_view name = withoutExtension(file);
            if (const auto [owner, isFirst] = owners.try_emplace({kind, name}, &file); !isFirst) {
                refuse(label(*owner->second), " and ", label(file), " would both be the ", nameOf(kind), " \"", name,
                       "\"; rename or remove one");
            }
            if (request_.unpacked) continue;
            const std::size_t extensionBytes = kind == AssetKind::map ? sizeof ".tilemap" - 1 : sizeof ".png" - 1;
            if (name.size() + extensionBytes > maxArchivePathBytes)
                refuse(label(file), ": its path is over the limit of ", maxArchivePathBytes, " bytes");
            if (name.find('\\') != std::string_view::npos)
                refuse(label(file), ": a path in an archive cannot have a backslash");
        }
    }

    void checkBakeFiles() {
        for (const std::string& file : names_) {
            if (bakeFiles_.empty() || kindOfAsset(file) != AssetKind::model) continue;
            for (const std::string_view extension : split(bakeFormats, " "))
                bakeFiles_.erase(concat(withoutExtension(file), extension));
        }
        for (const std::string& file : bakeFiles_) {
            logWarning(label(file), ": it is not used; for a model such as vase.obj, name it vase", extensionOf(file),
                       ", in the same folder and the same letter case");
        }
    }

    const PackRequest& request_;
    std::vector<Error>& errors_;
    Path out_;
    AllowedPlaces allowed_;
    std::vector<Path> above_;
    std::vector<std::string> names_;
    std::set<std::string> bakeFiles_;
    std::uintmax_t copiedBytes_ = 0;
};

} // namespace

std::vector<std::string> surveyAssets(const PackRequest& request, std::vector<Error>& errors) {
    return Survey{request, errors}.take();
}

} // namespace orrery
