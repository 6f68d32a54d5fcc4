#include "gltf_mesh.hpp"

#include "gltf_lods.hpp"

#include <orrery/assets/gltf.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace orrery {
namespace {

/// Calls `set(vertex, value)` for each vertex, if the primitive has the attribute.
template <class Set>
Result<> readAttribute(const tinygltf::Model& file, const std::map<std::string, int>& attributes, const char* name,
                       std::size_t vertices, Set set) {
    const auto attribute = attributes.find(name);
    if (attribute == attributes.end()) return {};
    const Result<GltfNumbers> numbers = readGltfAccessor(file, attribute->second);
    if (!numbers) return fail(numbers.error());
    if (numbers->count() != vertices)
        return fail(name, " has ", numbers->count(), " values for ", vertices, " vertices");
    for (std::size_t i = 0; i < vertices; ++i) set(i, numbers->at(i, {0, 0, 0, 1}));
    return {};
}

Result<> readVertices(const tinygltf::Model& file, const tinygltf::Primitive& primitive, Mesh& mesh) {
    const tinygltf::Accessor* positions = element(file.accessors, primitive.attributes.at("POSITION"));
    const std::size_t count = positions != nullptr ? positions->count : 0;
    mesh.vertices.resize(count);
    if (primitive.attributes.contains("JOINTS_0")) mesh.influences.resize(count);

    Result<> done;
    const auto read = [&](const std::map<std::string, int>& from, const char* name, auto set) {
        if (done) done = readAttribute(file, from, name, count, set);
    };
    const std::map<std::string, int>& own = primitive.attributes;
    read(own, "POSITION", [&](std::size_t i, Vec4 v) { mesh.vertices[i].position = v; });
    read(own, "NORMAL", [&](std::size_t i, Vec4 v) { mesh.vertices[i].normal = v; });
    read(own, "TEXCOORD_0", [&](std::size_t i, Vec4 v) { mesh.vertices[i].uv = v; });
    read(own, "COLOR_0", [&](std::size_t i, Vec4 v) { mesh.vertices[i].color = {v.r, v.g, v.b, v.a}; });
    read(own, "JOINTS_0",
         [&](std::size_t i, Vec4 v) { mesh.influences[i].joints = glm::floor(glm::clamp(v, 0.f, 65535.f)); });
    read(own, "WEIGHTS_0", [&](std::size_t i, Vec4 v) {
        v = glm::max(v, 0.f);
        if (const float sum = v.x + v.y + v.z + v.w; sum > 0 && !mesh.influences.empty())
            mesh.influences[i].weights = v / sum;
    });
    for (const std::map<std::string, int>& target : primitive.targets) {
        std::vector<Shift>& morph = mesh.morphs.emplace_back(count);
        read(target, "POSITION", [&](std::size_t i, Vec4 v) { morph[i].position = v; });
        read(target, "NORMAL", [&](std::size_t i, Vec4 v) { morph[i].normal = v; });
    }
    return done;
}

/// A mesh can be drawn without these, so one that is faulty is left out and does not fail the file.
void readTangentsAndSecondUvs(const tinygltf::Model& file, const tinygltf::Primitive& primitive, Mesh& mesh) {
    const std::size_t count = mesh.vertices.size();
    const auto read = [&](const std::map<std::string, int>& from, const char* name, auto set) {
        static_cast<void>(readAttribute(file, from, name, count, set));
    };
    read(primitive.attributes, "TEXCOORD_1", [&](std::size_t, Vec4 v) { mesh.secondUvs.emplace_back(v); });
    if (!primitive.attributes.contains("NORMAL")) return; // glTF then has the tangents ignored

    read(primitive.attributes, "TANGENT",
         [&](std::size_t, Vec4 v) { mesh.tangents.emplace_back(Vec3{v}, v.w < 0 ? -1.f : 1.f); });
    if (std::ranges::all_of(mesh.tangents, [](Vec4 tangent) { return Vec3{tangent} == Vec3{0}; })) {
        mesh.tangents.clear();
        return;
    }
    for (std::size_t target = 0; target < mesh.morphs.size(); ++target)
        read(primitive.targets[target], "TANGENT", [&](std::size_t i, Vec4 v) { mesh.morphs[target][i].tangent = v; });
}

Result<std::vector<std::uint32_t>> readIndices(const tinygltf::Model& file, int accessor, std::size_t vertices) {
    std::vector<std::uint32_t> indices;
    if (accessor < 0) {
        indices.resize(vertices);
        std::iota(indices.begin(), indices.end(), 0u);
        return indices;
    }
    const Result<GltfNumbers> numbers = readGltfAccessor(file, accessor);
    if (!numbers) return fail(numbers.error());
    for (const double index : numbers->values) {
        if (index < 0 || index >= static_cast<double>(vertices))
            return fail("index ", index, " is past its ", vertices, " vertices");
        indices.push_back(static_cast<std::uint32_t>(index));
    }
    return indices;
}

std::vector<std::uint32_t> toTriangleList(std::vector<std::uint32_t> in, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        in.resize(in.size() / 3 * 3);
        return in;
    }
    std::vector<std::uint32_t> out;
    for (std::size_t i = 0; i + 2 < in.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            out.insert(out.end(), {in[0], in[i + 1], in[i + 2]});
        } else {
            out.insert(out.end(), {in[i], in[i + 1 + i % 2], in[i + 2 - i % 2]});
        }
    }
    return out;
}

std::vector<std::uint32_t> toLineList(std::vector<std::uint32_t> in, int mode) {
    if (mode == TINYGLTF_MODE_LINE) {
        in.resize(in.size() / 2 * 2);
        return in;
    }
    std::vector<std::uint32_t> out;
    for (std::size_t i = 0; i + 1 < in.size(); ++i) out.insert(out.end(), {in[i], in[i + 1]});
    if (mode == TINYGLTF_MODE_LINE_LOOP && in.size() > 2) out.insert(out.end(), {in.back(), in.front()});
    return out;
}

/// Nothing for a primitive that has no positions, or is of an unknown mode.
std::optional<Mesh::Topology> topologyOf(const tinygltf::Primitive& primitive) {
    const int mode = primitive.mode;
    if (!primitive.attributes.contains("POSITION") || mode < 0 || mode > TINYGLTF_MODE_TRIANGLE_FAN) return {};
    if (mode == TINYGLTF_MODE_POINTS) return Mesh::Topology::points;
    return mode < TINYGLTF_MODE_TRIANGLES ? Mesh::Topology::lines : Mesh::Topology::triangles;
}

/// An accessor's number of elements, or of scalars if `eachNumber` is set. A missing accessor has 0.
std::uint64_t countIn(const tinygltf::Model& file, int index, bool eachNumber = false) {
    const tinygltf::Accessor* accessor = element(file.accessors, index);
    if (accessor == nullptr) return 0;
    const int width = eachNumber ? tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor->type)) : 1;
    return accessor->count * static_cast<std::uint64_t>(std::max(width, 1));
}

Result<> checkMeshSizes(const tinygltf::Model& file) {
    constexpr std::uint64_t maxCorners = 6 * maxModelVertices; // as a closed mesh has
    std::uint64_t vertices = 0;
    std::uint64_t corners = 0;
    for (const tinygltf::Mesh& mesh : file.meshes) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            if (!topologyOf(primitive)) continue;
            const std::uint64_t stored = countIn(file, primitive.attributes.at("POSITION"));
            const std::uint64_t indices = primitive.indices >= 0 ? countIn(file, primitive.indices, true) : stored;
            constexpr std::array<std::uint64_t, 7> cornersPerIndex{1, 1, 2, 2, 1, 3, 3}; // by mode
            const std::uint64_t own = indices * cornersPerIndex[static_cast<std::size_t>(primitive.mode)];
            // With no normals, each corner of a triangle becomes a vertex.
            const bool isFlat = primitive.mode >= TINYGLTF_MODE_TRIANGLES && !primitive.attributes.contains("NORMAL");
            const std::uint64_t made = isFlat ? std::max(stored, own) : stored;
            vertices += made * (1 + primitive.targets.size());
            corners += own;
            if (vertices > maxModelVertices) return fail("it is over the limit of ", maxModelVertices, " vertices");
            if (corners > maxCorners) return fail("it is over the limit of ", maxCorners / 3, " triangles");
        }
    }
    return {};
}

Result<> checkRigSizes(const tinygltf::Model& file) {
    constexpr std::uint64_t maxNumbers = 4 * maxModelVertices;
    std::uint64_t numbers = 0;
    for (const tinygltf::Skin& skin : file.skins) numbers += countIn(file, skin.inverseBindMatrices, true);
    for (const tinygltf::Animation& animation : file.animations) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (const tinygltf::AnimationSampler* keys = element(animation.samplers, channel.sampler))
                numbers += std::max(countIn(file, keys->input, true), countIn(file, keys->output, true));
        }
    }
    if (numbers > maxNumbers) return fail("its skins and animations are over the limit of ", maxNumbers, " numbers");
    return {};
}

} // namespace

Result<> checkGltfSizes(const tinygltf::Model& file) {
    std::size_t bytes = 0;
    for (const tinygltf::Buffer& buffer : file.buffers) bytes += buffer.data.size();
    for (std::size_t i = 0; i < file.accessors.size(); ++i) {
        // An accessor of zeros needs no buffer, but it is always used alongside others that do.
        if (file.accessors[i].count > bytes)
            return fail("accessor ", i, " has more elements than the buffers have bytes");
    }
    if (Result<> meshes = checkMeshSizes(file); !meshes) return meshes;
    return checkRigSizes(file);
}

Result<Mesh> readGltfMesh(const tinygltf::Model& file, const tinygltf::Primitive& primitive, bool pointsAndLines) {
    const std::optional<Mesh::Topology> topology = topologyOf(primitive);
    if (!topology || (topology != Mesh::Topology::triangles && !pointsAndLines)) return Mesh{};

    Mesh mesh{.topology = *topology};
    if (const Result<> read = readVertices(file, primitive, mesh); !read) return fail(read.error());
    readTangentsAndSecondUvs(file, primitive, mesh);
    auto indices = readIndices(file, primitive.indices, mesh.vertices.size());
    if (!indices) return fail(indices.error());

    switch (*topology) {
    case Mesh::Topology::triangles: mesh.indices = toTriangleList(std::move(*indices), primitive.mode); break;
    case Mesh::Topology::lines: mesh.indices = toLineList(std::move(*indices), primitive.mode); break;
    case Mesh::Topology::points: mesh.indices = std::move(*indices); break;
    }
    if (!primitive.attributes.contains("NORMAL")) mesh.flatten();
    mesh.lods = readGltfLods(file, primitive, mesh);
    return mesh;
}

void adaptToTopology(const tinygltf::Primitive& primitive, Model::Surface& surface) {
    if (surface.mesh.topology == Mesh::Topology::triangles) return;
    const auto adapt = [&](Material& material, Model::MapImages& images) {
        if (!primitive.attributes.contains("NORMAL")) material.shading = Shading::unlit;
        if (surface.mesh.hasTangents()) return;
        images[MaterialMap::normal].reset();
        images[MaterialMap::clearcoatNormal].reset();
    };
    Model::MapImages images = surface.images();
    adapt(surface.material, images);
    surface.setImages(images);
    for (Model::VariantMaterial& variant : surface.variants) adapt(variant.material, variant.images);
}

} // namespace orrery
