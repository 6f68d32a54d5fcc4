#include <orrery/assets/gltf.hpp>

#include "gltf_material.hpp"
#include "libraries/tinygltf.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

namespace orrery {
namespace {

using tinygltf::Value;

template <class T> int append(std::vector<T>& list, T value) {
    list.push_back(std::move(value));
    return static_cast<int>(list.size() - 1);
}

std::vector<double> doubles(Vec3 v) {
    return {v.x, v.y, v.z};
}

class Writer {
public:
    explicit Writer(const Model& model) {
        file_.asset.generator = "Orrery";
        file_.buffers.emplace_back();
        file_.scenes.emplace_back();
        file_.defaultScene = 0;

        for (const Image& image : model.images) addImage(image);
        std::vector<tinygltf::Primitive> primitives;
        primitives.reserve(model.surfaces.size());
        for (const Model::Surface& surface : model.surfaces) primitives.push_back(addSurface(surface));
        for (const Model::Part& part : model.parts) addPart(part, primitives);
    }

    Bytes bytes() const {
        std::ostringstream stream;
        tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&file_, stream, false, true);
        const std::string text = stream.str();
        return {text.begin(), text.end()};
    }

private:
    int addView(const Bytes& bytes, int target) {
        Bytes& buffer = file_.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = buffer.size();
        view.byteLength = bytes.size();
        view.target = target;
        ByteWriter{buffer}.raw(bytes);
        buffer.resize((buffer.size() + 3) / 4 * 4);
        return append(file_.bufferViews, view);
    }

    int addAccessor(const Bytes& bytes, std::size_t count, int type, int componentType) {
        const bool indices = type == TINYGLTF_TYPE_SCALAR;
        tinygltf::Accessor accessor;
        accessor.bufferView =
            addView(bytes, indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.count = count;
        accessor.type = type;
        accessor.componentType = componentType;
        accessor.normalized = !indices && componentType != TINYGLTF_COMPONENT_TYPE_FLOAT;
        return append(file_.accessors, accessor);
    }

    template <class Vector> int addFloats(const Mesh& mesh, Vector Vertex::* field, int type) {
        Bytes bytes;
        for (const Vertex& vertex : mesh.vertices) {
            for (int i = 0; i < Vector::length(); ++i)
                ByteWriter{bytes}.fixed(std::bit_cast<std::uint32_t>((vertex.*field)[i]));
        }
        return addAccessor(bytes, mesh.vertices.size(), type, TINYGLTF_COMPONENT_TYPE_FLOAT);
    }

    int addColors(const Mesh& mesh) {
        Bytes bytes;
        for (const Vertex& vertex : mesh.vertices) {
            for (const float channel : {vertex.color.r, vertex.color.g, vertex.color.b, vertex.color.a}) {
                ByteWriter{bytes}.fixed(static_cast<std::uint16_t>(std::round(std::clamp(channel, 0.f, 1.f) * 65535)));
            }
        }
        return addAccessor(bytes, mesh.vertices.size(), TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    }

    int addIndices(const Mesh& mesh) {
        const bool narrow = mesh.vertices.size() < UINT16_MAX;
        Bytes bytes;
        ByteWriter writer{bytes};
        for (const std::uint32_t index : mesh.indices)
            narrow ? writer.fixed(static_cast<std::uint16_t>(index)) : writer.fixed(index);
        return addAccessor(bytes, mesh.indices.size(), TINYGLTF_TYPE_SCALAR,
                           narrow ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }

    void addImage(const Image& pixels) {
        tinygltf::Image image;
        image.mimeType = "image/png";
        image.bufferView = addView(encodePng(pixels), 0);
        tinygltf::Texture texture;
        texture.source = append(file_.images, image);
        file_.textures.push_back(texture);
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
        const auto indexOf = [](std::optional<std::uint32_t> image) { return image ? static_cast<int>(*image) : -1; };
        pbr.baseColorTexture.index = indexOf(surface.image);
        pbr.metallicRoughnessTexture.index = indexOf(surface.metalRoughImage);
        out.emissiveTexture.index = indexOf(surface.emissiveImage);
        out.normalTexture.index = indexOf(surface.normalImage);
        out.normalTexture.scale = in.normalScale;
        out.doubleSided = in.twoSided;
        out.alphaMode = std::array{"OPAQUE", "MASK", "BLEND", "BLEND"}[static_cast<std::size_t>(in.blend)];
        if (in.blend == Blend::mask) out.alphaCutoff = in.maskCutoff;

        Value::Object extras;
        pbr.metallicFactor = in.metallic;
        pbr.roughnessFactor = in.roughness;
        if (in.shading != Shading::physical) {
            // Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007.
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

        const auto same = std::find(file_.materials.begin(), file_.materials.end(), out);
        return same != file_.materials.end() ? static_cast<int>(same - file_.materials.begin())
                                             : append(file_.materials, out);
    }

    tinygltf::Primitive addSurface(const Model::Surface& surface) {
        const Mesh& mesh = surface.mesh;
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = addMaterial(surface);
        primitive.indices = addIndices(mesh);
        primitive.attributes["POSITION"] = addFloats(mesh, &Vertex::position, TINYGLTF_TYPE_VEC3);
        file_.accessors.back().minValues = doubles(mesh.bounds().min);
        file_.accessors.back().maxValues = doubles(mesh.bounds().max);
        primitive.attributes["NORMAL"] = addFloats(mesh, &Vertex::normal, TINYGLTF_TYPE_VEC3);
        if (surface.image || surface.normalImage || surface.emissiveImage || surface.metalRoughImage)
            primitive.attributes["TEXCOORD_0"] = addFloats(mesh, &Vertex::uv, TINYGLTF_TYPE_VEC2);
        if (std::any_of(mesh.vertices.begin(), mesh.vertices.end(), [](const Vertex& v) { return v.color != white; })) {
            primitive.attributes["COLOR_0"] = addColors(mesh);
        }
        return primitive;
    }

    void addPart(const Model::Part& part, const std::vector<tinygltf::Primitive>& primitives) {
        const auto& [position, rotation, scale] = part.transform;
        tinygltf::Node node;
        node.name = part.name;
        node.translation = doubles(position);
        if (rotation != noRotation) node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
        if (scale != Vec3{1}) node.scale = doubles(scale);

        tinygltf::Mesh mesh;
        for (const std::uint32_t surface : part.surfaces) mesh.primitives.push_back(primitives[surface]);
        const auto same = std::find(file_.meshes.begin(), file_.meshes.end(), mesh);
        if (same != file_.meshes.end()) {
            node.mesh = static_cast<int>(same - file_.meshes.begin());
        } else if (!mesh.primitives.empty()) {
            node.mesh = append(file_.meshes, mesh);
        }

        const int index = append(file_.nodes, node);
        (part.parent ? file_.nodes[*part.parent].children : file_.scenes[0].nodes).push_back(index);
    }

    tinygltf::Model file_;
};

} // namespace

Bytes encodeGlb(const Model& model) {
    return Writer{model}.bytes();
}

} // namespace orrery
