// Chooses an importer by a file's extension.
#include "conversion.hpp"

#include <orrery/assets/assets.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// The importer for a file that is already in a run-time format.
Result<> copy(Conversion& conversion, ByteSpan bytes) {
    const std::string extension = extensionOf(conversion.name());
    conversion.finish(extension == ".otf" ? ".ttf" : extension, bytes);
    return {};
}

struct Format {
    std::string_view extensions;
    AssetKind kind;
    Result<> (*import)(Conversion&, ByteSpan);
};

constexpr std::array formats{
    Format{".glb .gltf .obj .fbx .dae .ply .stl .md2", AssetKind::model, importModel},
    Format{".png .jpg .jpeg .webp .tga .bmp .gif .pcx .hdr .exr", AssetKind::image, importImage},
    Format{".wav .ogg .oga .opus .flac .mp3 .aif .aiff", AssetKind::sound, importSound},
    Format{".tmx .tmj .json", AssetKind::map, importMap},
    Format{".fnt", AssetKind::font, importBitmapFont},
    Format{".ttf .otf", AssetKind::font, copy},
    Format{".tilemap", AssetKind::map, copy},
    Format{".sky", AssetKind::sky, copy},
    Format{".lighting", AssetKind::lighting, importLighting},
    Format{".irradiance", AssetKind::lighting, copy},
    Format{".cube", AssetKind::colorTable, copy},
    Format{".recipe", AssetKind::sound, copy},
    Format{".sounds", AssetKind::soundEvents, copy},
    Format{".glsl", AssetKind::shader, copy},
};

const Format* formatOf(std::string_view name) {
    const std::string extension = extensionOf(name);
    for (const Format& format : formats) {
        const std::vector<std::string_view> extensions = split(format.extensions, " ");
        if (std::find(extensions.begin(), extensions.end(), extension) != extensions.end()) return &format;
    }
    return nullptr;
}

/// Loads the result as a game would, so that a bad asset fails at pack time and not at run time.
Result<> checkThatItLoads(Conversion& conversion) {
    const Converted& converted = conversion.result();
    const Result<> loaded = Assets{}.load(converted.embedded());
    if (loaded) return {};
    const std::string& name = converted.files.back().name;
    const std::string& message = loaded.error().message;
    return fail(conversion.label(), message.starts_with(name + ":") ? message.substr(name.size()) : ": " + message);
}

} // namespace

std::vector<EmbeddedFile> Converted::embedded() const {
    std::vector<EmbeddedFile> views;
    views.reserve(files.size());
    for (const File& file : files) views.push_back({file.name, asText(file.bytes)});
    return views;
}

Result<Converted> convertAsset(const std::string& folder, const std::string& name,
                               const std::vector<std::string>& allowed) {
    Conversion conversion{folder, name, allowed};
    return convert(conversion);
}

Result<Converted> convert(Conversion& conversion) {
    const Format* format = formatOf(conversion.name());
    if (format == nullptr) return Converted{};
    const Result<Bytes> bytes = conversion.read(conversion.path());
    if (!bytes) return fail(bytes.error());
    if (asText(*bytes).starts_with("version https://git-lfs"))
        return fail(conversion.label(), ": it is only a Git LFS pointer; run git lfs pull");

    Result<> done = format->import(conversion, *bytes);
    if (!conversion.confined()) done = conversion.confined();
    if (done && format->kind != AssetKind::image) done = checkThatItLoads(conversion);
    if (!done) return fail(done.error());
    return std::move(conversion.result());
}

AssetKind kindOfAsset(std::string_view name) {
    const Format* format = formatOf(name);
    if (format == nullptr) return AssetKind::none;
    if (format->import == importImage && isInFolder(name, "skies")) return AssetKind::sky;
    if (format->import == importSound && isInFolder(name, "music")) return AssetKind::music;
    return format->kind;
}

std::string_view nameOf(AssetKind kind) {
    constexpr std::array words{"none", "model", "image",  "sky",    "sound",    "music",
                               "map",  "font",  "shader", "events", "lighting", "table"};
    return words[static_cast<std::size_t>(kind)];
}

} // namespace orrery
