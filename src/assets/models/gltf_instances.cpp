#include "gltf_instances.hpp"

#include "gltf_mesh.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// Bounds and colliders are made of every vertex of every instance.
constexpr std::uint64_t maxInstancedVertices = 4 * maxModelVertices;

std::string instanceName(const Model::Part& parent, std::size_t number) {
    constexpr std::size_t maxNameBytes = 256; // each instance has a copy
    return concat(parent.name.size() <= maxNameBytes ? std::string_view{parent.name} : "", " (instance ", number, ")");
}

void setInstanceAttribute(Transform& transform, std::string_view name, const float* v) {
    if (name == "ROTATION") {
        constexpr float maxRounding = 1e-6f; // of a float's length; a quantised rotation is further out
        const Quat turn{v[3], v[0], v[1], v[2]};
        transform.rotation = std::abs(glm::length(turn) - 1) < maxRounding ? turn : glm::normalize(turn);
    } else {
        (name == "SCALE" ? transform.scale : transform.position) = {v[0], v[1], v[2]};
    }
}

/// Empty if the node has none of the three attributes. `room` is how many instances the model may still have.
Result<std::vector<Transform>> readInstanceTransforms(const tinygltf::Model& file, const tinygltf::Value& attributes,
                                                      std::size_t room) {
    std::vector<Transform> transforms;
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
        if (!attributes.Has(name)) continue;
        const tinygltf::Value& index = attributes.Get(name);
        const tinygltf::Accessor* accessor = index.IsInt() ? element(file.accessors, index.Get<int>()) : nullptr;
        if (accessor == nullptr) return fail(name, " refers to an accessor that is not there");
        if (accessor->count > room) return fail("the model is over the limit of ", maxModelInstances, " instances");
        const Result<std::vector<float>> numbers = readGltfFloats(file, index.Get<int>());
        if (!numbers) return fail(numbers.error());

        const std::size_t width = *name == 'R' ? 4 : 3;
        if (transforms.empty()) transforms.resize(accessor->count);
        if (transforms.empty() || accessor->count != transforms.size() || numbers->size() != transforms.size() * width)
            return fail(name, " has ", numbers->size(), " numbers for ", transforms.size(), " instances");
        for (std::size_t i = 0; i < transforms.size(); ++i)
            setInstanceAttribute(transforms[i], name, &(*numbers)[i * width]);
    }
    return transforms;
}

bool isWeightAnimated(const Model& model, std::uint32_t part) {
    if (model.parts[part].weights.empty()) return false;
    for (const Animation& animation : model.animations) {
        for (const Animation::Channel& channel : animation.channels) {
            if (channel.part == part && channel.target == Animation::Channel::Target::weights) return true;
        }
    }
    return false;
}

void nameLeftOutOfInstances(GltfSource& source, const tinygltf::Value& attributes, const Model& model,
                            std::uint32_t owner) {
    for (const std::string& name : attributes.Keys()) {
        if (name.starts_with('_')) source.warn(concat("left out: the instances' attribute ", name));
    }
    if (isWeightAnimated(model, owner)) source.warn("left out: the animation of instances' morph targets");
}

/// Whether the parts from `first` up to `end` are all the instances of one node, as `readGltfInstances` left them.
bool areInstancesOfOneNode(const Model& model, std::size_t first, std::size_t end, const Model::Part& parent) {
    const Model::Part& sample = model.parts[first];
    for (std::size_t i = first; i < end; ++i) {
        const Model::Part& part = model.parts[i];
        if (part.name != instanceName(parent, i - first) || part.surfaces != sample.surfaces ||
            part.weights != parent.weights || part.skin)
            return false;
    }
    return parent.surfaces.empty() && !sample.surfaces.empty();
}

} // namespace

Result<> readGltfInstances(GltfSource& source, std::span<const int> nodes, Model& model) {
    constexpr const char* extensionName = "EXT_mesh_gpu_instancing";
    const std::vector<std::string>& required = source.file.extensionsRequired;
    const bool isWanted = source.options.instances || std::ranges::find(required, extensionName) != required.end();
    std::uint64_t vertices = 0;
    for (std::uint32_t owner = 0; owner < nodes.size(); ++owner) {
        const tinygltf::Node& node = source.file.nodes[static_cast<std::size_t>(nodes[owner])];
        const auto extension = node.extensions.find(extensionName);
        if (extension == node.extensions.end() || model.parts[owner].surfaces.empty()) continue;
        if (!isWanted || model.parts[owner].skin) {
            source.warn(isWanted ? "left out: the instances of a skinned mesh"
                                 : "left out: instances, since GltfOptions::instances is not set");
            continue;
        }
        const tinygltf::Value& attributes = gltfValue(extension->second, "attributes");
        const Result<std::vector<Transform>> transforms =
            readInstanceTransforms(source.file, attributes, maxModelInstances - (model.parts.size() - nodes.size()));
        if (!transforms) return fail("the instances of node ", nodes[owner], ": ", transforms.error().message);
        nameLeftOutOfInstances(source, attributes, model, owner);
        if (transforms->empty()) continue;

        Model::Part instance{.parent = owner, .weights = model.parts[owner].weights};
        instance.surfaces.swap(model.parts[owner].surfaces);
        for (const std::uint32_t surface : instance.surfaces) {
            const Mesh& mesh = model.surfaces[surface].mesh;
            vertices += transforms->size() * std::uint64_t{mesh.vertices.size() * (1 + mesh.morphs.size())};
        }
        if (vertices > maxInstancedVertices)
            return fail("its instances are over the limit of ", maxInstancedVertices, " vertices");
        for (std::size_t i = 0; i < transforms->size(); ++i) {
            instance.name = instanceName(model.parts[owner], i);
            instance.transform = (*transforms)[i];
            model.parts.push_back(instance);
        }
    }
    return {};
}

std::size_t firstGltfInstance(const Model& model) {
    std::size_t earliest = 0; // an instance is no parent, no joint, and has no animation of its own
    const auto mustBeNode = [&](std::size_t part) { earliest = std::max(earliest, part + 1); };
    for (const Model::Part& part : model.parts) mustBeNode(part.parent.value_or(0));
    for (const Model::Skin& skin : model.skins) {
        for (const Model::Joint& joint : skin) mustBeNode(joint.part);
    }
    for (const Animation& animation : model.animations) {
        for (const Animation::Channel& channel : animation.channels) mustBeNode(channel.part);
    }

    std::size_t end = model.parts.size();
    std::size_t laterOwner = end;
    while (end > earliest) {
        const std::optional<std::uint32_t> owner = model.parts[end - 1].parent;
        if (!owner || *owner >= laterOwner) break;
        std::size_t first = end - 1;
        while (first > earliest && model.parts[first - 1].parent == owner &&
               model.parts[first].name != instanceName(model.parts[*owner], 0))
            --first;
        if (model.parts.size() - first > maxModelInstances ||
            !areInstancesOfOneNode(model, first, end, model.parts[*owner]))
            break;
        end = first;
        laterOwner = *owner;
    }
    return end;
}

} // namespace orrery
