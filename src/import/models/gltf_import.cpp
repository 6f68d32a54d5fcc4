#include "gltf_import.hpp"

#include "../../assets/models/gltf_check.hpp"
#include "../../assets/models/gltf_read.hpp"
#include "../images/webp.hpp"
#include "../side_files.hpp"
#include "gltf_decompress.hpp"

#include <orrery/assets/model_pieces.hpp>

#include <map>

namespace orrery {
namespace {

/// Warns of the parts of core glTF that `loadGltf` ignores. A game has no use for those warnings, so they are given at
/// pack time.
void nameLeftOut(Conversion& conversion, const nlohmann::json& root) {
    if (!gltfMember(root, "cameras").empty()) conversion.leaveOut("cameras");
    if (gltfMember(root, "scenes").size() > 1) conversion.leaveOut("scenes other than the default");
    for (const nlohmann::json& mesh : gltfMember(root, "meshes")) {
        for (const nlohmann::json& primitive : gltfMember(mesh, "primitives")) {
            const nlohmann::json& attributes = gltfMember(primitive, "attributes");
            if (attributes.contains("JOINTS_1")) conversion.leaveOut("joints past four to a vertex");
            if (attributes.contains("TEXCOORD_2")) conversion.leaveOut("texture coordinates past two sets");
            if (attributes.contains("COLOR_1")) conversion.leaveOut("vertex colours past the first set");
        }
    }
}

Result<ImportedModel> importGltf2(Conversion& conversion, ByteSpan bytes) {
    const std::string label = conversion.label();
    const std::size_t folderLength = label.find_last_of("/\\") + 1;
    std::map<std::string, std::string> names; // of images, by their contents
    const auto read = [&](const std::string& path) -> Result<Bytes> {
        if (path == label) return Bytes{bytes.begin(), bytes.end()};
        const std::string reference = path.substr(std::min(folderLength, path.size()));
        const bool isImage = kindOfAsset(extensionOf(reference)) == AssetKind::image;
        const std::optional<Path> found =
            (isImage ? findSideImage : findSideFile)(conversion, reference, conversion.path());
        if (!found) return fail(reference, " is missing");
        if (const Result<Texture> texture = isImage ? readTexture(conversion, *found) : fail("")) {
            names.emplace(asText(texture->file), texture->name);
            return texture->file;
        }
        return conversion.read(*found);
    };

    const Result<std::optional<Bytes>> plain =
        decompressGltf(bytes, [&](const std::string& uri) { return read(label.substr(0, folderLength) + uri); });
    if (!plain) return fail(plain.error());
    if (const std::optional<Bytes>& decoded = *plain) bytes = *decoded;

    std::vector<Bytes> imageFiles;
    Result<Model> model = loadGltfWith(decodeWebp, label, read, &imageFiles, wholeGltf);
    if (!model) return fail(model.error());
    if (!model->pieces.empty()) {
        if (const Result<ModelPieces> pieces = decodePieces(model->pieces); !pieces) return fail(pieces.error());
    }
    ImportedModel imported{std::move(*model)};
    for (std::size_t i = 0; i < imageFiles.size(); ++i) {
        const Bytes& file = imageFiles[i];
        imported.add(file.empty() ? Texture{{}, encodePng(imported.model.images[i])}
                                  : Texture{{}, file, names[std::string{asText(file)}]});
    }
    return imported;
}

/// Version 1 has objects where version 2 has lists, and another header for its binary form.
bool isGltf1(ByteSpan bytes) {
    const std::string_view text = asText(bytes);
    const std::size_t list = text.find_first_of("[{", text.find("\"accessors\""));
    return list != std::string_view::npos && text[list] == '{';
}

} // namespace

Result<ImportedModel> importGltf(Conversion& conversion, ByteSpan bytes) {
    Result<ImportedModel> imported = importGltf2(conversion, bytes);
    if (!imported && isGltf1(bytes)) {
        if (Result<ImportedModel> older = readWithAssimp(conversion, bytes)) imported = std::move(older);
    }
    if (imported) nameLeftOut(conversion, checkGltfFile(bytes).value_or(nlohmann::json{}));
    return imported;
}

} // namespace orrery
