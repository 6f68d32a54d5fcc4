// It describes what a game would have after loading, and not what the file's header claims.
#include "asset_commands.hpp"

#include <orrery/assets/archive.hpp>
#include <orrery/assets/detail/music_stream.hpp>
#include <orrery/assets/gltf.hpp>
#include <orrery/assets/model_pieces.hpp>
#include <orrery/core/detail/json.hpp>
#include <orrery/core/log.hpp>
#include <orrery/sim/saved_run.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr const char* help = R"(Load an asset fully, and describe it
Usage: orrery inspect FILE [--json]

  FILE      a model, image, sound, map or font, an archive from orrery pack, or a saved run
  --json    print one JSON object

Example:
  orrery inspect robot.fbx --json
)";

/// Facts, as JSON and as words for a person.
class Description {
public:
    explicit Description(std::string_view kind) : words_{std::string{kind}} { json_["kind"] = kind; }

    /// A number, or lists of them.
    Description& add(const char* key, const detail::Json& value) {
        json_[key] = value;
        std::string words;
        for (const char letter : detail::jsonText(value)) words += letter == ',' ? ", " : concat(letter);
        words_.push_back(concat(key, ": ", words));
        return *this;
    }

    Description& text(const char* key, std::string_view value) {
        json_[key] = value;
        words_.push_back(concat(key, ": ", printable(value)));
        return *this;
    }

    /// Of things that have a name; those with an empty one are left out.
    template <class Named> Description& names(const char* key, const std::vector<Named>& list) {
        std::vector<std::string> all;
        all.reserve(list.size());
        for (const Named& item : list) all.push_back(item.name);
        return names(key, all);
    }

    Description& names(const char* key, const std::vector<std::string>& list) {
        detail::Json& json = json_[key] = detail::Json::array();
        std::string words;
        for (const std::string& name : list) {
            if (name.empty()) continue;
            json.push_back(name);
            words += concat(words.empty() ? "" : ", ", printable(name));
        }
        if (!words.empty()) words_.push_back(concat(key, ": ", words));
        return *this;
    }

    detail::Json& json() { return json_; }
    const std::vector<std::string>& words() const { return words_; }

private:
    detail::Json json_;
    std::vector<std::string> words_;
};

Description describe(const Model& model) {
    const Box box = model.triangles() > 0 ? model.bounds() : Box{Vec3{0}, Vec3{0}};
    const auto point = [](Vec3 p) {
        p = glm::clamp(glm::mix(p, Vec3{0}, glm::isnan(p)), -FLT_MAX, FLT_MAX); // JSON has only finite numbers
        return detail::Json::array({detail::jsonNumber(p.x), detail::jsonNumber(p.y), detail::jsonNumber(p.z)});
    };
    std::size_t vertices = 0;
    for (const Model::Surface& surface : model.surfaces) vertices += surface.mesh.vertices.size();
    Description description{"model"};
    description.add("triangles", model.triangles())
        .add("vertices", vertices)
        .add("bounds", detail::Json::array({point(box.min), point(box.max)}))
        .add("surfaces", model.surfaces.size())
        .add("textures", model.images.size())
        .add("animations", model.animations.size())
        .names("animation_names", model.animations)
        .names("variants", model.variants);
    if (const Result<ModelPieces> baked = decodePieces(model.pieces)) {
        float volume = 0;
        for (const ModelPieces::Piece& piece : baked->pieces) volume += piece.volume;
        description.add("pieces", baked->pieces.size())
            .add("hulls", baked->hullCount())
            .add("bonds", baked->bonds.size())
            .add("volume", detail::jsonNumber(std::min(volume, FLT_MAX)));
    }
    return description.names("part_names", model.parts);
}

Description describe(const TileMap& map) {
    std::ptrdiff_t tiles = 0;
    for (const TileMap::Layer& layer : map.layers)
        tiles += std::ssize(layer.tiles) - std::count(layer.tiles.begin(), layer.tiles.end(), 0u);
    return Description{"map"}
        .add("width", map.size.x)
        .add("height", map.size.y)
        .add("tiles", tiles)
        .add("objects", map.objects.size())
        .names("layer_names", map.layers);
}

Description describe(const SavedRun& run) {
    const Replay& replay = run.replay;
    return Description{"saved_run"}
        .text("game", replay.game)
        .add("rules_version", replay.setup.rulesVersion)
        .add("seed", replay.setup.seed)
        .add("level", replay.setup.level)
        .add("players", replay.setup.seats())
        .add("ticks", replay.end.ticks)
        .add("score", replay.end.score)
        .text("outcome", nameOf(replay.end.outcome))
        .text("hash", toHex(replay.end.hash))
        .add("snapshot_bytes", run.snapshot.size());
}

Description describeSound(std::string_view kind, int channels, int sampleRate, std::size_t frames) {
    return Description{kind}.add("channels", channels).add("sample_rate", sampleRate).add("frames", frames);
}

/// `file` is one that `assets` has loaded.
Description describe(const Assets& assets, std::string_view file) {
    const Id name = idOf(file);
    const AssetKind kind = kindOfAsset(file);
    const auto only = [&](AssetKind wanted, const auto& shelf) { return kind == wanted ? shelf.find(name) : nullptr; };
    if (const Model* model = only(AssetKind::model, assets.models)) return describe(*model);
    if (const TileMap* map = only(AssetKind::map, assets.maps)) return describe(*map);
    if (const IrradianceGrid* grid = only(AssetKind::lighting, assets.irradianceGrids))
        return Description{"lighting"}.add("probes", grid->probes.size()).add("lamps", grid->lamps.size());
    if (const ColorTable* table = only(AssetKind::colorTable, assets.colorTables))
        return Description{"table"}.add("entries", table->curves.entries.size() + table->cube.entries.size());
    if (const Font* font = only(AssetKind::font, assets.fonts))
        return Description{"font"}.add("glyphs", font->glyphs());
    if (const Sky* sky = only(AssetKind::sky, assets.skies))
        return Description{"sky"}.add("side", sky->faces[0].size().x);
    if (const Image* image = only(AssetKind::image, assets.images))
        return Description{"image"}.add("width", image->size().x).add("height", image->size().y);
    if (const Sound* sound = only(AssetKind::sound, assets.sounds))
        return describeSound("sound", sound->channels, sound->sampleRate, sound->frames());
    if (const Music* music = only(AssetKind::music, assets.music)) {
        if (detail::MusicStream stream; stream.open(*music))
            return describeSound("music", stream.channels(), stream.sampleRate(), stream.frames());
    }
    return Description{nameOf(kind)};
}

Result<> inspectArchive(const std::string& path, ByteSpan bytes, bool asJson) {
    const Result<std::vector<EmbeddedFile>> files = decodeArchive(bytes, path);
    if (!files) return fail(files.error());
    Assets assets;
    if (Result<> loaded = assets.loadArchive(bytes, path); !loaded) return loaded;

    if (!asJson) detail::printLine(concat(path, ": archive of ", files->size(), " files, ", bytes.size(), " bytes"));
    detail::Json list = detail::Json::array();
    for (const EmbeddedFile& file : *files) {
        Description description = describe(assets, file.path).add("bytes", file.contents.size());
        const std::string_view name = file.path.substr(0, file.path.rfind('.'));
        description.json().update({{"name", name}, {"file", file.path}});
        list.push_back(description.json());
        std::string line = concat("  ", name);
        for (const std::string& fact : description.words()) {
            if (fact.find("_names: ") == std::string::npos) line += "  " + fact;
        }
        if (!asJson) detail::printLine(line);
    }
    if (asJson)
        detail::printJson({{"kind", "archive"}, {"files", files->size()}, {"bytes", bytes.size()}, {"assets", list}});
    return {};
}

void print(const std::string& path, Description description, bool asJson) {
    const std::vector<std::string>& words = description.words();
    if (asJson) detail::printJson(description.json());
    if (!asJson) detail::printLine(concat(path, ": ", words[0]));
    for (std::size_t i = 1; i < words.size() && !asJson; ++i) detail::printLine("  " + words[i]);
}

Result<> inspect(const std::string& path, bool asJson) {
    if (kindOfAsset(path) == AssetKind::none) {
        const Result<Bytes> bytes = readFile(path, maxArchiveBytes);
        if (!bytes) return fail(bytes.error());
        if (isArchive(*bytes)) return inspectArchive(path, *bytes, asJson);
        if (isSavedRun(*bytes)) {
            const Result<SavedRun> run = decodeSavedRun(*bytes, path);
            if (!run) return fail(run.error());
            print(path, describe(*run), asJson);
            return {};
        }
    }
    Assets assets;
    const Result<std::string> file = loadAnyAsset(path, assets);
    if (!file) return fail(file.error());
    Description description = describe(assets, *file);
    const std::string extension = path.substr(std::min(path.rfind('.'), path.size()));
    if (equalIgnoringCase(extension, ".glb") || equalIgnoringCase(extension, ".gltf"))
        description.names("extensions", gltfExtensionsUsed(readFile(path).value_or(Bytes{})));
    print(path, description, asJson);
    return {};
}

} // namespace

int inspectCommand(int argc, const char* const* argv) {
    std::vector<std::string_view> words(argv + 1, argv + argc);
    if (std::erase(words, "--help") + std::erase(words, "-h") > 0) {
        std::fputs(help, stdout);
        return 0;
    }
    const bool asJson = std::erase(words, "--json") > 0;
    const auto flag =
        std::find_if(words.begin(), words.end(), [](std::string_view it) { return it.starts_with("--"); });
    if (words.size() != 1 || flag != words.end()) {
        logError(words.empty() ? "name a file" : concat(flag != words.end() ? *flag : words[1], " was not expected"),
                 " (see --help)");
        return 2;
    }
    const Result<> done = inspect(std::string{words[0]}, asJson);
    if (done) return 0;
    logError(done.error().message);
    if (asJson) detail::printJson({{"error", done.error().message}});
    return 1;
}

} // namespace orrery
