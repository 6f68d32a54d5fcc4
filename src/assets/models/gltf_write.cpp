#include "gltf_write.hpp"

#include "../libraries/tinygltf.hpp"
#include "gltf_material.hpp"
#include "gltf_write_mesh.hpp"
#include "pieces_chunk.hpp"

#include <orrery/core/url.hpp>

#include <algorithm>
#include <map>
#include <sstream>

namespace orrery {
namespace {

using tinygltf::Value;

template <class T> int appendOnce(std::vector<T>& list, const T& value) {
    const auto same = std::find(list.begin(), list.end(), value);
    return same != list.end() ? static_cast<int>(same - list.begin()) : append(list, value);
}

class Writer {
public:
    Writer(const Model& model, std::span<const GltfImage> images, bool keepsAllUvs) : keepsAllUvs_(keepsAllUvs) {
        file_.asset.generator = "Orrery";
        file_.buffers.emplace_back();
        file_.scenes.emplace_back();
        file_.defaultScene = 0;

        for (std::size_t i = 0; i < model.images.size(); ++i)
            addImage(i < images.size() ? images[i] : GltfImage{.bytes = encodePng(model.images[i])});
        std::vector<tinygltf::Primitive> primitives;
        primitives.reserve(model.surfaces.size());
        for (const Model::Surface& surface : model.surfaces) primitives.push_back(addSurface(surface));
        for (const Model::Part& part : model.parts) addPart(part, primitives);

        // glTF has no empty lists.
        const Model::Part first = model.parts.empty() ? Model::Part{} : model.parts.front();
        if (model.parts.empty()) addPart(first, primitives);
        for (const Model::Skin& skin : model.skins) addSkin(skin.empty() ? Model::Skin(1) : skin);
        const Vec3 still = first.transform.position;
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
        Bytes glb{text.begin(), text.end()};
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

    /// -1 for no image.
    int addTexture(std::optional<std::uint32_t> image, const Material& material) {
        if (!image) return -1;
        tinygltf::Texture texture;
        texture.source = static_cast<int>(*image);
        if (material.pixelated || material.wrap != Wrap::repeat) {
            tinygltf::Sampler sampler;
            if (material.pixelated) sampler.magFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
            sampler.wrapS = std::array{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                                       TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT}[static_cast<std::size_t>(material.wrap)];
            sampler.wrapT = sampler.wrapS;
            texture.sampler = appendOnce(file_.samplers, sampler);
        }
        const auto [known, isNew] = textures_.try_emplace({texture.source, texture.sampler});
        if (isNew) known->second = append(file_.textures, texture);
        return known->second;
    }

    void useExtension(tinygltf::Material& material, const std::string& name, Value::Object settings) {
        material.extensions[name] = Value{std::move(settings)};
        std::vector<std::string>& used = file_.extensionsUsed;
        if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
    }

    int addMaterial(const Model::Surface& surface) {
        const Material& in = surface.material;
        tinygltf::Material out;
        tinygltf::PbrMetallicRoughness& pbr = out.pbrMetallicRoughness;
        const float gain = std::max({in.color.r, in.color.g, in.color.b, 1.f});
        pbr.baseColorFactor = {in.color.r / gain, in.color.g / gain, in.color.b / gain, in.color.a};
        pbr.baseColorTexture.index = addTexture(surface.image, in);
        pbr.metallicRoughnessTexture.index = addTexture(surface.metalRoughImage, in);
        out.emissiveTexture.index = addTexture(surface.emissiveImage, in);
        out.normalTexture.index = addTexture(surface.normalImage, in);
        out.normalTexture.scale = in.normalScale;
        out.doubleSided = in.twoSided;
        out.alphaMode = std::array{"OPAQUE", "MASK", "BLEND", "BLEND"}[static_cast<std::size_t>(in.blend)];
        if (in.blend == Blend::mask) out.alphaCutoff = in.maskCutoff;

        Value::Object extras;
        pbr.metallicFactor = in.metallic;
        pbr.roughnessFactor = in.roughness;
        if (in.shading != Shading::physical) {
            // Converts a Blinn-Phong exponent to a roughness: Walter and others, "Microfacet Models for Refraction
            // through Rough Surfaces", 2007.
            pbr.roughnessFactor = std::sqrt(std::sqrt(2 / (double{in.shininess} + 2)));
            extras = {{specularKey, Value{double{in.specular}}}, {shininessKey, Value{double{in.shininess}}}};
        }
        if (gain > 1) extras[gainKey] = Value{double{gain}};
        if (in.blend == Blend::additive) extras[additiveKey] = Value{true};
        if (in.reflection == Reflection::live) extras[liveKey] = Value{true};
        if (!extras.empty()) out.extras = Value{extras};

        const Vec3 emissive{in.emissive.r, in.emissive.g, in.emissive.b};
        const float strength = std::max(largest(emissive), 1.f);
        out.emissiveFactor = doubles(emissive / strength);
        if (strength > 1)
            useExtension(out, "KHR_materials_emissive_strength",
                         {{"emissiveStrength", Value{static_cast<double>(strength)}}});
        if (in.shading == Shading::unlit) useExtension(out, "KHR_materials_unlit", {});

        std::vector<int>& alike = materials_[{pbr.baseColorFactor, pbr.baseColorTexture.index}];
        for (const int known : alike) {
            if (file_.materials[static_cast<std::size_t>(known)] == out) return known;
        }
        return alike.emplace_back(append(file_.materials, out));
    }

    tinygltf::Primitive addSurface(const Model::Surface& surface) {
        const bool isMapped = surface.images() != Model::MapImages{};
        tinygltf::Primitive primitive = addGltfGeometry(file_, surface.mesh, isMapped, keepsAllUvs_);
        primitive.material = addMaterial(surface);
        return primitive;
    }

    void addPart(const Model::Part& part, const std::vector<tinygltf::Primitive>& primitives) {
        const auto& [position, rotation, scale] = part.transform;
        tinygltf::Node node;
        node.name = part.name;
        node.translation = doubles(position);
        if (rotation != noRotation) node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
        if (scale != Vec3{1}) node.scale = doubles(scale);
        if (part.skin) node.skin = static_cast<int>(*part.skin);

        if (!part.surfaces.empty()) {
            const auto [known, isNew] = meshes_.try_emplace({part.surfaces, part.weights});
            if (isNew) {
                tinygltf::Mesh mesh;
                mesh.weights.assign(part.weights.begin(), part.weights.end());
                for (const std::uint32_t surface : part.surfaces) mesh.primitives.push_back(primitives[surface]);
                known->second = append(file_.meshes, mesh);
            }
            node.mesh = known->second;
        }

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

    // What has been added, so that each is added once.
    std::map<std::pair<int, int>, int> textures_;                                     ///< by image and sampler
    std::map<std::pair<std::vector<double>, int>, std::vector<int>> materials_;       ///< by colour and texture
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
