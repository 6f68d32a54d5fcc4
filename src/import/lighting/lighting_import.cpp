// A .lighting file becomes an .irradiance file. It is an asset apart from its model, so a model that is saved shows at
// once, and its light follows when the bake is done.
#include "../side_files.hpp"
#include "lighting_file.hpp"

#include <orrery/core/hash.hpp>

#include <algorithm>
#include <cstdlib>

namespace orrery {
namespace {

/// Raise it with any change to what the baker computes, so that what is in a cache is baked again.
constexpr std::uint64_t bakerRevision = 1;

/// What a bake is made from.
struct LoadedLevel {
    Assets assets;
    std::uint64_t hash = 0;
};

/// Keeps each asset's last bake, after the hash of its input, in the folder that ORRERY_BAKE_CACHE names. A game's
/// build sets that, so that a change to one sound does not bake every level again. A cache that fails only costs time.
class BakeCache {
public:
    BakeCache(const Conversion& conversion, std::uint64_t hash) {
        ByteWriter{key_}.fixed(hash);
        const char* folder = std::getenv("ORRERY_BAKE_CACHE"); // NOLINT(concurrency-mt-unsafe): nothing sets one
        if (folder != nullptr && *folder != 0 && makeFolder(folder))
            path_ = concat(folder, "/", Id::of(conversion.name()).hash(), ".bake");
    }

    std::optional<Bytes> find() const {
        Bytes bytes = path_.empty() ? Bytes{} : readFile(path_).value_or(Bytes{});
        if (!asText(bytes).starts_with(asText(key_))) return std::nullopt;
        bytes.erase(bytes.begin(), bytes.begin() + std::ssize(key_));
        return decodeIrradianceGrid(bytes, path_) ? std::optional{std::move(bytes)} : std::nullopt;
    }

    void keep(ByteSpan baked) const {
        if (path_.empty()) return;
        Bytes bytes = key_;
        ByteWriter{bytes}.raw(baked);
        if (const Result<> written = writeFile(path_, bytes); !written) logWarning(written.error().message);
    }

private:
    Bytes key_;
    std::string path_;
};

/// The one model that has the same name as the file, but for its extension.
Result<Path> modelBeside(const Conversion& conversion) {
    std::vector<Path> found;
    std::error_code error;
    using Listing = std::filesystem::directory_iterator;
    for (Listing entry{conversion.path().parent_path(), error}; !error && entry != Listing{}; entry.increment(error)) {
        const Path& path = entry->path();
        if (path.stem() == conversion.path().stem() && kindOfAsset(textOf(path.filename())) == AssetKind::model)
            found.push_back(path);
    }
    if (found.size() == 1) return found[0];
    return fail(conversion.label(), ": there ", found.empty() ? "is no model" : "are several models", " named ",
                textOf(conversion.path().stem()), " beside it; name one with the key model");
}

Result<Path> namedFile(const Conversion& conversion, const std::string& reference) {
    if (std::optional<Path> found = findSideFile(conversion, reference, conversion.path())) return std::move(*found);
    return fail(conversion.label(), ": ", reference, " is missing");
}

/// Loads another asset as a game would have it, so that the bake sees what is drawn. It goes with the result, as a
/// model's images do.
Result<> loadBeside(Conversion& conversion, const Result<Path>& path, AssetKind kind, LoadedLevel& level) {
    if (!path) return fail(path.error());
    if (kindOfAsset(conversion.nameOf(*path).value_or(textOf(*path))) != kind) {
        return fail(conversion.label(), ": ", conversion.label(*path), " is not a ", nameOf(kind),
                    kind == AssetKind::sky ? ", which is an image in a folder named skies" : "");
    }
    if (kind == AssetKind::sky && !conversion.nameOf(*path))
        return fail(conversion.label(), ": the game would not have the sky ", conversion.label(*path),
                    "; copy it into the assets' folder named skies");
    const Result<Converted> converted = conversion.convertOther(*path);
    if (!converted) return fail(converted.error());
    for (const Converted::File& file : converted->files) {
        level.hash = hashOf(level.hash, Id::of(file.name), Id::of(asText(file.bytes)));
        if (conversion.nameOf(*path)) conversion.add(file.name, file.bytes);
    }
    return level.assets.load(converted->embedded());
}

} // namespace

Result<> importLighting(Conversion& conversion, ByteSpan bytes) {
    const Result<Ini> ini = Ini::decode(bytes, conversion.label());
    if (!ini) return fail(ini.error());
    for (const std::string& warning : ini->warnings()) logWarning(warning);
    Result<lighting::LightingFile> file = lighting::LightingFile::of(*ini);
    if (!file) return fail(file.error());

    LoadedLevel level;
    level.hash = hashOf(bakerRevision, Id::of(asText(bytes)));
    const Result<Path> model = file->model.empty() ? modelBeside(conversion) : namedFile(conversion, file->model);
    if (Result<> loaded = loadBeside(conversion, model, AssetKind::model, level); !loaded) return loaded;
    if (!file->skyImage.empty()) {
        const Result<Path> sky = namedFile(conversion, file->skyImage);
        if (Result<> loaded = loadBeside(conversion, sky, AssetKind::sky, level); !loaded) return loaded;
        file->scene.sky.name = level.assets.skies.entries().back().name;
    }
    const BakeCache cache{conversion, level.hash};
    if (const std::optional<Bytes> kept = cache.find()) {
        conversion.finish(".irradiance", *kept);
        return {};
    }

    const auto& models = level.assets.models.entries(); // which begin with the built-in ones
    const auto newest = std::max_element(models.begin(), models.end(),
                                         [](const auto& a, const auto& b) { return a.revision < b.revision; });
    file->scene.instances = {{&newest->asset}};
    file->scene.assets = &level.assets;

    const Result<IrradianceGrid> grid = bakeLighting(file->scene, file->settings);
    if (!grid) return fail(conversion.label(), ": ", grid.error().message);
    const Bytes baked = encodeIrradianceGrid(*grid);
    cache.keep(baked);
    conversion.finish(".irradiance", baked);
    return {};
}

} // namespace orrery
