#include "gltf_decompress.hpp"

#include "../../assets/models/gltf_check.hpp"
#include "../../assets/parsing/base64.hpp"

#include <orrery/core/url.hpp>

#include <map>

namespace orrery {
namespace {

constexpr const char* meshoptExtension = "EXT_meshopt_compression";
constexpr const char* dracoExtension = "KHR_draco_mesh_compression";

const nlohmann::json& extensionIn(const nlohmann::json& object, const char* name) {
    return gltfMember(gltfMember(object, "extensions"), name);
}

/// Moves every buffer view, decoded, into one new buffer.
class GltfDecompressor {
public:
    GltfDecompressor(nlohmann::json root, ByteSpan binary, const FileReader& readByUri)
        : root_(std::move(root)), ownBuffer_(binary), readByUri_(readByUri) {}

    /// A file that does not require an extension has the same data uncompressed, which is read instead.
    bool isNeeded() const { return isRequired(meshoptExtension) || isRequired(dracoExtension); }

    Result<Bytes> decompress() {
        if (!gltfMember(root_, "bufferViews").is_array()) return fail("it is compressed, but has no buffer views");
        if (const Result<> moved = moveViews(); !moved) return fail(moved.error());
        if (isRequired(dracoExtension) && gltfMember(root_, "meshes").is_array()) {
            for (std::size_t mesh = 0; mesh < root_["meshes"].size(); ++mesh) {
                const Result<> decoded = decodeMesh(root_["meshes"][mesh]);
                if (!decoded) return fail("mesh ", mesh, ": ", decoded.error().message);
            }
        }
        root_["buffers"] = nlohmann::json::array({{{"byteLength", binary_.size()}}});
        root_["extensionsRequired"] = withoutCompression(root_["extensionsRequired"]);
        return joinGlb(root_.dump(), binary_);
    }

private:
    static nlohmann::json withoutCompression(const nlohmann::json& names) {
        nlohmann::json kept = nlohmann::json::array();
        for (const nlohmann::json& name : names) {
            if (name != meshoptExtension && name != dracoExtension) kept.push_back(name);
        }
        return kept;
    }

    bool isRequired(const char* extension) const {
        const nlohmann::json& names = gltfMember(root_, "extensionsRequired");
        return names.is_array() && std::find(names.begin(), names.end(), extension) != names.end();
    }

    Result<ByteSpan> bufferAt(const nlohmann::json& index) {
        const nlohmann::json& buffer = gltfItem(gltfMember(root_, "buffers"), index);
        if (!buffer.is_object()) return fail("its buffer is not there");
        const std::string uri{gltfText(gltfMember(buffer, "uri"))};
        if (uri.empty()) return index == 0 ? ownBuffer_ : ByteSpan{};
        if (const auto known = buffers_.find(&buffer); known != buffers_.end()) return known->second;

        Result<Bytes> bytes =
            uri.starts_with("data:") ? decodeBase64(uri.substr(uri.find(',') + 1)).value_or(Bytes{}) : readByUri_(uri);
        if (!bytes) return fail(bytes.error());
        return buffers_[&buffer] = std::move(*bytes);
    }

    static Result<ByteSpan> rangeIn(ByteSpan buffer, const nlohmann::json& range) {
        ByteReader reader{buffer};
        reader.raw(gltfSize(range, "byteOffset"));
        const ByteSpan bytes = reader.raw(gltfSize(range, "byteLength"));
        if (!reader.ok()) return fail("it reaches past the end of its buffer");
        return bytes;
    }

    /// Appends the bytes to the new buffer, and points the view at them.
    Result<> place(nlohmann::json& view, ByteSpan bytes) {
        if (binary_.size() + bytes.size() > maxDecodedGltfBytes)
            return fail("the decoded buffers are over the limit of ", maxDecodedGltfBytes, " bytes");
        view.update({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
        ByteWriter{binary_}.raw(bytes);
        binary_.resize((binary_.size() + 3) / 4 * 4);
        return {};
    }

    Result<> moveView(nlohmann::json& view) {
        if (!view.is_object()) return fail("it is not an object");
        const nlohmann::json extension = extensionIn(view, meshoptExtension);
        const nlohmann::json& range = extension.is_null() ? view : extension;
        const Result<ByteSpan> buffer = bufferAt(gltfMember(range, "buffer"));
        const Result<ByteSpan> stored = buffer ? rangeIn(*buffer, range) : buffer;
        if (!stored) return fail(stored.error());
        if (extension.is_null()) return place(view, *stored);

        const Result<Bytes> decoded = decodeMeshoptView(extension, *stored, maxDecodedGltfBytes - binary_.size());
        if (!decoded) return fail(decoded.error());
        view.erase("extensions");
        return place(view, *decoded);
    }

    Result<> moveViews() {
        nlohmann::json& views = root_["bufferViews"];
        for (std::size_t i = 0; i < views.size(); ++i) {
            if (const Result<> moved = moveView(views[i]); !moved)
                return fail("buffer view ", i, ": ", moved.error().message);
        }
        return {};
    }

    Result<> decodeMesh(nlohmann::json& mesh) {
        if (!gltfMember(mesh, "primitives").is_array()) return {};
        for (nlohmann::json& primitive : mesh["primitives"]) {
            if (extensionIn(primitive, dracoExtension).is_null()) continue;
            if (Result<> decoded = decodePrimitive(primitive); !decoded) return decoded;
        }
        return {};
    }

    /// Each stream gets a new accessor, since primitives with different data may have shared the old one.
    Result<> decodePrimitive(nlohmann::json& primitive) {
        const nlohmann::json& extension = extensionIn(primitive, dracoExtension);
        const nlohmann::json& view = gltfItem(root_["bufferViews"], gltfMember(extension, "bufferView"));
        if (view.is_null()) return fail("its Draco data is in a buffer view that is not there");
        if (!gltfMember(primitive, "attributes").is_object() || !gltfMember(root_, "accessors").is_array())
            return fail("it has Draco data, but no attributes");
        Result<std::vector<DracoStream>> streams =
            decodeDracoPrimitive(gltfMember(extension, "attributes"), rangeIn(binary_, view).value_or(ByteSpan{}));
        if (!streams) return fail(streams.error());

        primitive["extensions"].erase(dracoExtension);
        primitive.erase("indices");
        constexpr int pointsMode = 0;
        constexpr int trianglesMode = 4;
        primitive["mode"] = pointsMode;
        for (DracoStream& stream : *streams) {
            nlohmann::json own = nlohmann::json::object();
            if (Result<> placed = place(own, stream.bytes); !placed) return placed;
            if (stream.stride > 0) own["byteStride"] = stream.stride;
            stream.accessor["bufferView"] = root_["bufferViews"].size();
            root_["bufferViews"].push_back(std::move(own));

            if (stream.attribute.empty()) primitive["mode"] = trianglesMode; // Draco gives even a strip as a list
            nlohmann::json& index =
                stream.attribute.empty() ? primitive["indices"] : primitive["attributes"][stream.attribute];
            if (gltfMember(gltfItem(root_["accessors"], index), "normalized") == true)
                stream.accessor["normalized"] = true;
            index = root_["accessors"].size();
            root_["accessors"].push_back(std::move(stream.accessor));
        }
        return {};
    }

    nlohmann::json root_;
    ByteSpan ownBuffer_;
    const FileReader& readByUri_;
    std::map<const nlohmann::json*, Bytes> buffers_; ///< those that have a URI, once they are read
    Bytes binary_;
};

} // namespace

Result<std::optional<Bytes>> decompressGltf(ByteSpan file, const FileReader& readByUri) {
    const Result<GlbChunks> chunks = splitGlb(file);
    if (!chunks || asText(chunks->json).find("_compression") == std::string_view::npos) return std::nullopt;
    Result<nlohmann::json> root = checkGltfFile(file);
    if (!root) return fail(root.error());
    GltfDecompressor decompressor{std::move(*root), chunks->binary, readByUri};
    if (!decompressor.isNeeded()) return std::nullopt;
    return decompressor.decompress();
}

} // namespace orrery
