#include "gltf_write.hpp"

#include "../libraries/tinygltf.hpp"
#include "gltf_instances.hpp"
#include "gltf_material_write.hpp"
#include "gltf_write_mesh.hpp"
#include "pieces_chunk.hpp"

#include <orrery/core/url.hpp>

#include <algorithm>
#include <map>
#include <sstream>

namespace orrery {
namespace {

using tinygltf::Value;

class Writer {
public:
    Writer(const Model& model, std::span<const GltfImage> images, bool isPacking) : keepsAllUvs_(isPacking) {
        file_.asset.generator = "Orrery";
        file_.buffers.emplace_back();
        file_.scenes.emplace_back();
        file_.defaultScene = 0;

        for (std::size_t i = 0; i < model.images.size(); ++i) {
            const bool isGiven = i < images.size() && (!images[i].path.empty() || !images[i].bytes.empty());
            addImage(isGiven ? images[i] : GltfImage{.bytes = encodePng(model.images[i])});
        }
        addVariantNames(model.variants);
        std::vector<tinygltf::Primitive> primitives;
        primitives.reserve(model.surfaces.size());
        for (const Model::Surface& surface : model.surfaces) primitives.push_back(addSurface(surface));
        const std::span parts{model.parts};
        const std::size_t nodes = isPacking ? firstGltfInstance(model) : parts.size();
        for (const Model::Part& part : parts.first(nodes)) addPart(part, primitives);
        for (std::size_t first = nodes, end = nodes; first < parts.size(); first = end) {
            while (end < parts.size() && parts[end].parent == parts[first].parent) ++end;
            addInstances(parts.subspan(first, end - first), primitives);
        }

        // glTF has no empty lists.
        const Model::Part root = model.parts.empty() ? Model::Part{} : model.parts.front();
        if (model.parts.empty()) addPart(root, primitives);
        for (const Model::Skin& skin : model.skins) addSkin(skin.empty() ? Model::Skin(1) : skin);
        const Vec3 still = root.transform.position;
        for (Animation animation : model.animations) {
            std::erase_if(animation.channels, [](const Animation::Channel& keys) { return keys.values.empty(); });
            if (animation.channels.empty())
                animation.channels.push_back({.seconds = {0}, .values = {still.x, still.y, still.z}});
            addAnimation(animation);
        }
        if (file_.buffers[0].data.empty()) file_.buffers.clear();
    }

    Bytes bytes(ByteSpan pieces) const {
        std::ostringstream stream;
        tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&file_, stream, false, true);
        const std::string text = stream.str();
        const GlbChunks chunks = splitGlb(asBytes(text)).value_or(GlbChunks{});
        nlohmann::json root = nlohmann::json::parse(asText(chunks.json), nullptr, false);
        materials_.addTo(root);
        Bytes glb = joinGlb(root.dump(), chunks.binary);
        if (!pieces.empty() && !file_.buffers.empty()) appendPiecesChunk(glb, pieces); // glTF reserves the second chunk
        return glb;
    }

private:
    void addImage(const GltfImage& stored) {
        tinygltf::Image& image = file_.images.emplace_back();
        for (const char letter : stored.path) image.uri += letter == '/' ? "/" : percentEncoded({&letter, 1});
        if (!stored.path.empty()) return;
        image.mimeType = asText(stored.bytes).starts_with("\xff\xd8") ? "image/jpeg" : "image/png";
        image.bufferView = addGltfView(file_, stored.bytes, 0);
    }

    void addVariantNames(const std::vector<std::string>& names) {
        if (names.empty()) return;
        Value::Array variants;
        variants.reserve(names.size());
        for (const std::string& name : names) variants.emplace_back(Value::Object{{"name", Value{name}}});
        useExtension(file_.extensions, "KHR_materials_variants", "variants", Value{std::move(variants)});
    }

    void useExtension(tinygltf::ExtensionMap& extensions, const char* name, const char* key, Value value) {
        extensions[name] = Value{Value::Object{{key, std::move(value)}}};
        materials_.useExtension(name);
    }

    tinygltf::Primitive addSurface(const Model::Surface& surface) {
        bool isMapped = false;
        const auto addMaterial = [&](const Material& material, const Model::MapImages& images) {
            isMapped = isMapped || images != Model::MapImages{};
            return materials_.add(material, images, !surface.mesh.secondUvs.empty());
        };
        const int own = addMaterial(surface.material, surface.images());
        Value::Array mappings;
        for (const Model::VariantMaterial& it : surface.variants) {
            if (it.variants.empty()) continue;
            Value::Array variants;
            variants.reserve(it.variants.size());
            for (const std::uint32_t variant : it.variants) variants.emplace_back(static_cast<int>(variant));
            mappings.emplace_back(Value::Object{{"material", Value{addMaterial(it.material, it.images)}},
                                                {"variants", Value{std::move(variants)}}});
        }

        tinygltf::Primitive primitive = addGltfGeometry(file_, surface.mesh, isMapped, keepsAllUvs_);
        primitive.material = own;
        if (!mappings.empty())
            useExtension(primitive.extensions, "KHR_materials_variants", "mappings", Value{std::move(mappings)});
        return primitive;
    }

    /// -1 for a part with no surfaces.
    int addMesh(const Model::Part& part, const std::vector<tinygltf::Primitive>& primitives) {
        if (part.surfaces.empty()) return -1;
        const auto [known, isNew] = meshes_.try_emplace({part.surfaces, part.weights});
        if (isNew) {
            tinygltf::Mesh mesh;
            mesh.weights.assign(part.weights.begin(), part.weights.end());
            for (const std::uint32_t surface : part.surfaces) mesh.primitives.push_back(primitives[surface]);
            known->second = append(file_.meshes, mesh);
        }
        return known->second;
    }

    void addInstances(std::span<const Model::Part> instances, const std::vector<tinygltf::Primitive>& primitives) {
        std::vector<float> positions;
        std::vector<float> rotations;
        std::vector<float> scales;
        for (const Model::Part& instance : instances) {
            const auto& [at, turn, scale] = instance.transform;
            positions.insert(positions.end(), {at.x, at.y, at.z});
            rotations.insert(rotations.end(), {turn.x, turn.y, turn.z, turn.w});
            scales.insert(scales.end(), {scale.x, scale.y, scale.z});
        }
        Value::Object attributes{{"TRANSLATION", Value{addGltfFloats(file_, positions, TINYGLTF_TYPE_VEC3)}},
                                 {"ROTATION", Value{addGltfFloats(file_, rotations, TINYGLTF_TYPE_VEC4)}},
                                 {"SCALE", Value{addGltfFloats(file_, scales, TINYGLTF_TYPE_VEC3)}}};
        tinygltf::Node& node = file_.nodes[instances[0].parent.value_or(0)];
        node.mesh = addMesh(instances[0], primitives);
        useExtension(node.extensions, "EXT_mesh_gpu_instancing", "attributes", Value{std::move(attributes)});
    }

    void addPart(const Model::Part& part, const std::vector<tinygltf::Primitive>& primitives) {
        const auto& [position, rotation, scale] = part.transform;
        tinygltf::Node node;
        node.name = part.name;
        node.translation = doubles(position);
        if (rotation != noRotation) node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
        if (scale != Vec3{1}) node.scale = doubles(scale);
        if (part.skin) node.skin = static_cast<int>(*part.skin);
        node.mesh = addMesh(part, primitives);

        const int index = append(file_.nodes, node);
        (part.parent ? file_.nodes[*part.parent].children : file_.scenes[0].nodes).push_back(index);
    }

    void addSkin(const Model::Skin& joints) {
        tinygltf::Skin skin;
        std::vector<float> numbers;
        for (const Model::Joint& joint : joints) {
            skin.joints.push_back(static_cast<int>(joint.part));
            for (int i = 0; i < 16; ++i) numbers.push_back(joint.meshToJoint[i / 4][i % 4]);
        }
        skin.inverseBindMatrices = addGltfFloats(file_, numbers, TINYGLTF_TYPE_MAT4);
        file_.skins.push_back(skin);
    }

    void addAnimation(const Animation& in) {
        tinygltf::Animation out;
        out.name = in.name;
        for (const Animation::Channel& keys : in.channels) {
            const auto target = static_cast<std::size_t>(keys.target);
            tinygltf::AnimationSampler sampler;
            sampler.interpolation = std::array{"STEP", "LINEAR", "CUBICSPLINE"}[static_cast<std::size_t>(keys.curve)];
            sampler.input = addGltfFloats(file_, keys.seconds, TINYGLTF_TYPE_SCALAR);
            file_.accessors.back().minValues = {keys.seconds.front()};
            file_.accessors.back().maxValues = {keys.seconds.back()};
            sampler.output = addGltfFloats(
                file_, keys.values,
                std::array{TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4, TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_SCALAR}[target]);
            tinygltf::AnimationChannel& channel = out.channels.emplace_back();
            channel.sampler = append(out.samplers, sampler);
            channel.target_node = static_cast<int>(keys.part);
            channel.target_path = std::array{"translation", "rotation", "scale", "weights"}[target];
        }
        file_.animations.push_back(out);
    }

    bool keepsAllUvs_;
    tinygltf::Model file_;
    GltfMaterialLists materials_;
    std::map<std::pair<std::vector<std::uint32_t>, std::vector<float>>, int> meshes_; ///< by surfaces and weights
};

} // namespace

Bytes encodeGlb(const Model& model, std::span<const GltfImage> images) {
    return Writer{model, images, false}.bytes(model.pieces);
}

Bytes encodeGlbWithAllUvs(const Model& model, std::span<const GltfImage> images) {
    return Writer{model, images, true}.bytes(model.pieces);
}

} // namespace orrery
