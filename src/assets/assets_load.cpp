// Loads files by their extensions. It is separate from assets.cpp so that a program which loads no files links no
// decoders.
#include <orrery/assets/assets.hpp>

#include <orrery/assets/detail/music_stream.hpp>
#include <orrery/assets/gltf.hpp>
#include <orrery/assets/synth.hpp>
#include <orrery/core/encodings.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>
#include <filesystem>
#include <map>

namespace orrery {
namespace {

template <class Asset> Result<> shelve(Shelf<Asset>& shelf, Id name, Result<Asset> asset) {
    if (!asset) return fail(asset.error());
    shelf.add(name, std::move(*asset));
    return {};
}

Result<Font> withStandard(const Result<Font>& font) {
    if (!font) return font;
    return font->withFallback(Font::standard());
}

Result<Sound> synthesizeFile(ByteSpan bytes, std::string_view name) {
    const Result<Recipe> recipe = decodeRecipe(bytes, name);
    if (!recipe) return fail(recipe.error());
    return synthesize(*recipe);
}

Result<Sky> decodeSky(ByteSpan bytes, std::string_view name) {
    const Result<Image> image = decodeImage(bytes, name);
    if (!image) return fail(image.error());
    return Sky::sphere(*image);
}

Result<Shader> decodeShader(ByteSpan bytes, std::string_view name) {
    Result<TextFile> file = decodeTextFile(bytes, name);
    if (!file) return fail(file.error());
    if (!file->warning.empty()) logWarning(file->warning);
    return Shader{std::move(file->text), std::string{name}};
}

Result<Music> checked(Music music) {
    if (const Result<> opened = detail::MusicStream{}.open(music); !opened) return fail(opened.error());
    return music;
}

Result<> shelveEvents(Assets& assets, ByteSpan bytes, std::string_view name) {
    const auto events = decodeSoundEvents(bytes, name);
    if (!events) return fail(events.error());
    for (const auto& [event, fields] : *events) assets.soundEvents.add(Id::of(event), fields);
    return {};
}

/// `read` takes `root` + `file.path`, and messages use the same name. Files on disk are listed without their contents.
Result<> loadFile(Assets& assets, const std::string& root, const EmbeddedFile& file, const FileReader& read) {
    const std::size_t dot = std::min(file.path.rfind('.'), file.path.size());
    const Id name = Id::of(file.path.substr(0, dot));
    const std::string full = concat(root, file.path);
    const auto is = [&](auto... extensions) { return (equalIgnoringCase(file.path.substr(dot), extensions) || ...); };
    const auto withBytes = [&](auto use) -> Result<> {
        const Result<Bytes> bytes = read(full);
        if (!bytes) return fail(bytes.error());
        return use(*bytes);
    };
    const auto decode = [&](auto& shelf, auto decoder) {
        return withBytes([&](ByteSpan bytes) { return shelve(shelf, name, decoder(bytes, full)); });
    };
    const std::vector<std::string_view> folders = split(file.path, "/");
    const bool isMusic = findName("music", folders).has_value();

    if (is(".glb", ".gltf")) return shelve(assets.models, name, loadGltf(full, read, nullptr, wholeGltf));
    if (is(".webp")) logWarning(full, ": WebP is decoded at pack time; run orrery pack");
    if (is(".png", ".jpg", ".jpeg", ".tga", ".bmp"))
        return findName("skies", folders) ? decode(assets.skies, decodeSky) : decode(assets.images, decodeImage);
    if (is(".sky")) return decode(assets.skies, decodePackedSky);
    if (is(".cube")) return decode(assets.colorTables, decodeColorTable);
    if (is(".irradiance")) return decode(assets.irradianceGrids, decodeIrradianceGrid);
    if (is(".tilemap")) return decode(assets.maps, decodeTileMap);
    if (is(".glsl")) return decode(assets.shaders, decodeShader);
    if (is(".wav")) return decode(assets.sounds, decodeWav);
    if (is(".ogg") && isMusic && root.empty() && file.contents.data() == nullptr)
        return shelve<Music>(assets.music, name, Music{.path = full, .late = true});
    if (is(".ogg") && isMusic) return shelve(assets.music, name, checked({full, asBytes(file.contents)}));
    if (is(".ogg")) return decode(assets.sounds, decodeOgg);
    if (is(".recipe")) return decode(assets.sounds, synthesizeFile);
    if (is(".sounds")) return withBytes([&](ByteSpan bytes) { return shelveEvents(assets, bytes, full); });
    if (is(".ttf"))
        return withBytes(
            [&](ByteSpan bytes) { return shelve(assets.fonts, name, withStandard(decodeFont(bytes, full))); });
    if (is(".fnt")) return shelve(assets.fonts, name, withStandard(loadBitmapFont(full, read)));
    return {};
}

Result<> loadFiles(Assets& assets, const std::string& root, EmbeddedFiles files, const FileReader& read) {
    Result<> first;
    for (const EmbeddedFile& file : files) {
        Result<> loaded = loadFile(assets, root, file, read);
        if (first) first = std::move(loaded);
    }
    return first;
}

} // namespace

Result<> Assets::load(EmbeddedFiles files) {
    std::map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < files.size(); ++i) places.emplace(files[i].path, i);
    return loadFiles(*this, "", files, [&](const std::string& path) -> Result<Bytes> {
        const std::string plain = std::filesystem::path{path}.lexically_normal().generic_string();
        const auto place = places.find(plain);
        const Result<ByteSpan> bytes = readFile(files.subspan(place != places.end() ? place->second : 0), plain);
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
    std::vector<EmbeddedFile> files;
    files.reserve(paths.size());
    for (const std::string& path : paths) files.push_back({path, {}});
    Result<> loaded = loadFiles(*this, folder + "/", files, [](const std::string& path) { return readFile(path); });
    compressTextures();
    return loaded;
}

} // namespace orrery
