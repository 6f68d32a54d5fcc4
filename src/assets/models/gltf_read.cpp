#include <orrery/assets/gltf.hpp>

#include "gltf_check.hpp"
#include "gltf_extensions.hpp"
#include "gltf_instances.hpp"
#include "gltf_mesh.hpp"
#include "gltf_rig.hpp"
#include "gltf_surfaces.hpp"
#include "pieces_chunk.hpp"

#include <orrery/core/files.hpp>
#include <orrery/core/log.hpp>

#include <algorithm>
#include <set>

namespace orrery {
namespace {

/// Keeps an image's bytes as they are, to be decoded only if a material uses it.
bool keepEncoded(tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes,
                 int size, void*) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size); // one in a buffer is checked and read later
    return true;
}

Result<> parse(GltfSource& source, FileReader& read, Bytes& pieces) {
    const std::string& path = source.path;
    const Result<Bytes> bytes = read(path);
    if (!bytes) return fail(bytes.error());
    const bool binary = asText(*bytes).starts_with("glTF");
    Result<nlohmann::json> json = checkGltfFile(*bytes);
    if (!json) return fail(path, ": ", json.error().message);
    source.json = std::move(*json);
    if (const Result<> known = checkGltfExtensions(source.json, source.decoder != nullptr); !known)
        return fail(path, ": ", known.error().message);
    const ByteSpan chunk = piecesChunkOf(*bytes);
    pieces.assign(chunk.begin(), chunk.end());

    tinygltf::TinyGLTF loader;
    loader.SetImageLoader(keepEncoded, nullptr);
    loader.SetFsCallbacks({
        .FileExists = [](const std::string&, void*) { return true; },
        .ExpandFilePath = [](const std::string& name, void*) { return name; },
        .ReadWholeFile =
            [](Bytes* out, std::string* error, const std::string& name, void* reader) {
                if (name.find(";base64,") != std::string::npos) return false; // `GltfImages` decodes it
                Result<Bytes> contents = (*static_cast<FileReader*>(reader))(name);
                if (contents) *out = std::move(*contents);
                if (!contents) *error = contents.error().message;
                return contents.has_value();
            },
        .WriteWholeFile = nullptr,
        .user_data = &read,
    });

    tinygltf::Model& file = source.file;
    std::string error;
    std::string warning;
    const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
    const auto size = static_cast<unsigned>(bytes->size());
    const auto* text = reinterpret_cast<const char*>(bytes->data());
    const bool loaded = binary ? loader.LoadBinaryFromMemory(&file, &error, &warning, bytes->data(), size, folder)
                               : loader.LoadASCIIFromString(&file, &error, &warning, text, size, folder);
    if (!loaded) return fail(path, ": ", error.empty() ? "not a glTF 2 file" : error.substr(0, error.find('\n')));
    return {};
}

/// glTF requires a node's matrix to be a scale, a rotation and a translation.
Transform decompose(const Mat4& matrix) {
    Mat3 axes{matrix};
    Vec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (scale.x * scale.y * scale.z == 0) return {matrix[3], noRotation, scale};
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int axis = 0; axis < 3; ++axis) axes[axis] /= scale[axis];
    return {matrix[3], glm::normalize(glm::quat_cast(axes)), scale};
}

Transform transformOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        Mat4 matrix{1};
        for (std::size_t i = 0; i < 16; ++i)
            matrix[static_cast<int>(i / 4)][static_cast<int>(i % 4)] = static_cast<float>(node.matrix[i]);
        return decompose(matrix);
    }
    Transform transform;
    if (const auto& t = node.translation; t.size() == 3) transform.position = Vec3{t[0], t[1], t[2]};
    if (const auto& s = node.scale; s.size() == 3) transform.scale = Vec3{s[0], s[1], s[2]};
    if (const auto& r = node.rotation; r.size() == 4) transform.rotation = Quat{glm::dquat{r[3], r[0], r[1], r[2]}};
    return transform;
}

/// A JSON number can be out of a float's range. Numbers in buffers are checked separately, as they are read.
Result<> checkFinite(const Model& model) {
    const auto finite = [](auto... numbers) { return (std::isfinite(numbers) && ...); };
    for (const Model::Part& part : model.parts) {
        const auto& [at, turn, scale] = part.transform;
        if (!finite(at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z) ||
            !std::all_of(part.weights.begin(), part.weights.end(), finite))
            return fail("node \"", part.name, "\" has a number that is out of range");
    }
    return {};
}

/// Converts what the scene uses.
Result<> convertScene(GltfSource& source, Model& model, std::vector<Bytes>* imageFiles) {
    const tinygltf::Model& file = source.file;
    const tinygltf::Scene* scene = element(file.scenes, std::max(file.defaultScene, 0));
    if (scene == nullptr) return fail("it has no scene");
    if (Result<> sized = checkGltfSizes(file); !sized) return sized;
    for (const std::string_view extension : gltfExtensionsOf(source.json)) {
        if (isGltfExtensionLeftOut(extension)) source.warn(concat("left out: the extension ", extension));
    }

    // Breadth first, which puts parents before their children and needs no stack.
    GltfSurfaces meshes{source, model, imageFiles};
    std::vector<std::pair<int, std::optional<std::uint32_t>>> queue;
    std::set<int> placed;
    queue.reserve(file.nodes.size());
    for (const int root : scene->nodes) queue.emplace_back(root, std::nullopt);
    for (std::uint32_t part = 0; part < queue.size(); ++part) {
        const auto [index, parent] = queue[part];
        const tinygltf::Node* node = element(file.nodes, index);
        if (node == nullptr) return fail("node ", index, " is not there");
        if (!placed.insert(index).second) return fail("its nodes do not form a tree");

        auto surfaces = node->mesh >= 0 ? meshes.of(node->mesh) : std::vector<std::uint32_t>{};
        if (!surfaces) return fail("mesh ", node->mesh, ": ", surfaces.error().message);
        model.parts.push_back({node->name, parent, transformOf(*node), std::move(*surfaces)});
        for (const int child : node->children) queue.emplace_back(child, part);
    }
    std::vector<int> nodes(queue.size());
    std::transform(queue.begin(), queue.end(), nodes.begin(), [](const auto& entry) { return entry.first; });
    if (Result<> rigged = readGltfRig(file, nodes, model); !rigged) return rigged;
    if (Result<> instanced = readGltfInstances(source, nodes, model); !instanced) return instanced;
    return checkFinite(model);
}

} // namespace

void GltfSource::warn(const std::string& message) {
    constexpr std::size_t maxWarnings = 64;
    if (warnings.size() > maxWarnings || !warnings.insert(message).second) return;
    logWarning(path, ": ", warnings.size() > maxWarnings ? "it has more faults than these" : message.c_str());
}

Result<Model> loadGltfWith(GltfImageDecoder decoder, const std::string& path, const FileReader& read,
                           std::vector<Bytes>* imageFiles, const GltfOptions& options) {
    FileReader reader = read ? read : [](const std::string& name) { return readFile(name); };
    GltfSource source{.path = path, .decoder = decoder, .options = options};
    Model model;
    if (const Result<> parsed = parse(source, reader, model.pieces); !parsed) return fail(parsed.error());
    if (const Result<> converted = convertScene(source, model, imageFiles); !converted)
        return fail(path, ": ", converted.error().message);
    return model;
}

Result<Model> loadGltf(const std::string& path, const FileReader& read, std::vector<Bytes>* imageFiles) {
    return loadGltfWith(nullptr, path, read, imageFiles, {});
}

Result<Model> loadGltf(const std::string& path, const FileReader& read, std::vector<Bytes>* imageFiles,
                       const GltfOptions& options) {
    return loadGltfWith(nullptr, path, read, imageFiles, options);
}

} // namespace orrery
