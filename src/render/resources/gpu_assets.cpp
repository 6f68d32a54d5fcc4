#include "gpu_assets.hpp"

#include "../gl/instance_stream.hpp"

#include <cstddef>
#include <map>

namespace orrery {
namespace {

template <class T> void fillBuffer(const Gl& gl, GLenum target, GlObject& buffer, const std::vector<T>& values) {
    const bool again = buffer != 0;
    if (!again) buffer = {gl, GlObject::Kind::buffer};
    gl.glBindBuffer(target, buffer);
    gl.glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
                    again ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
}

void enableAttribute(const Gl& gl, GLuint location, GLint floats, std::size_t stride, std::size_t offset) {
    pointAttribute(gl, location, floats, stride, offset);
    gl.glEnableVertexAttribArray(location);
}

std::vector<std::uint32_t> edgesOf(const Mesh& mesh) {
    std::vector<std::uint32_t> edges;
    for (std::size_t i = 0; i < mesh.triangles() * 3; ++i)
        edges.insert(edges.end(), {mesh.indices[i], mesh.indices[i % 3 == 2 ? i - 2 : i + 1]});
    return edges;
}

/// A vertex has two texels for each target, of its shifts of position and normal. Any shifts of its tangent follow
/// those, and a position's w says how far on its own is. So a shader that ignores tangents reads the same layout.
void uploadMorphs(const Gl& gl, GpuMesh& gpu, const Mesh& mesh) {
    const std::size_t targets = mesh.morphs.size();
    const std::size_t pairs = targets + (mesh.hasTangents() ? (targets + 1) / 2 : 0);
    std::vector<Vec4> shifts(2 * pairs * mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        Vec4* own = &shifts[2 * pairs * vertex];
        for (std::size_t target = 0; target < targets; ++target) {
            const Shift& shift = mesh.morphs[target][vertex];
            own[2 * target] = {shift.position, 2 * targets - target};
            own[2 * target + 1] = {shift.normal, 0};
            if (pairs > targets) own[2 * targets + target] = {shift.tangent, 0};
        }
    }
    gpu.morphs.upload(gl, shifts);
    gpu.morphCount = static_cast<GLint>(pairs);
}

} // namespace

template <class Object, class Data>
void GpuAssets::refresh(Keyed<Object>& objects, std::span<const Catalog::Resource<Data>> wanted) {
    std::map<std::uint64_t, Object> old{std::move_iterator{objects.begin()}, std::move_iterator{objects.end()}};
    objects.clear();
    for (const Catalog::Resource<Data>& resource : wanted) {
        auto kept = old.extract(resource.key);
        objects.emplace_back(resource.key, kept ? std::move(kept.mapped()) : upload(resource));
    }
}

void GpuAssets::refresh(const Catalog& catalog) {
    refresh(meshes_, catalog.meshes());
    textures.refresh(catalog);
}

void GpuAssets::update(const Catalog& catalog, bool wireframe) {
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
        GpuMesh& gpu = meshes_[i].second;
        const Catalog::Resource<Mesh>& resource = catalog.meshes()[i];
        if (gpu.edits == resource.edits && gpu.edges == wireframe) continue;
        gpu.edits = resource.edits;
        gpu.edges = wireframe;
        fill(gpu, *resource.data);
    }
}

void GpuAssets::fill(GpuMesh& gpu, const Mesh& mesh) const {
    gl_.glBindVertexArray(gpu.vertexArray);
    const bool outlined = gpu.edges && mesh.topology == Mesh::Topology::triangles;
    const std::vector<std::uint32_t> edges = outlined ? edgesOf(mesh) : std::vector<std::uint32_t>{};
    const std::vector<std::uint32_t>& indices = outlined ? edges : mesh.indices;
    fillBuffer(gl_, GL_ELEMENT_ARRAY_BUFFER, gpu.indices, indices);
    gpu.indexCount = static_cast<GLsizei>(indices.size());
    constexpr std::array<GLenum, 3> modes{GL_TRIANGLES, GL_LINES, GL_POINTS};
    gpu.mode = outlined ? GL_LINES : modes[static_cast<std::size_t>(mesh.topology)];
    gpu.features = gpu.mode == GL_POINTS ? feature::points : 0;

    fillBuffer(gl_, GL_ARRAY_BUFFER, gpu.vertices, mesh.vertices);
    enableAttribute(gl_, 0, 3, sizeof(Vertex), offsetof(Vertex, position));
    enableAttribute(gl_, 1, 3, sizeof(Vertex), offsetof(Vertex, normal));
    enableAttribute(gl_, 2, 2, sizeof(Vertex), offsetof(Vertex, uv));
    enableAttribute(gl_, 3, 4, sizeof(Vertex), offsetof(Vertex, color));
    if (mesh.hasTangents()) {
        fillBuffer(gl_, GL_ARRAY_BUFFER, gpu.tangents, mesh.tangents);
        enableAttribute(gl_, 10, 4, sizeof(Vec4), 0);
        gpu.features |= feature::tangents;
    }
    if (mesh.hasSecondUvs()) {
        fillBuffer(gl_, GL_ARRAY_BUFFER, gpu.secondUvs, mesh.secondUvs);
        enableAttribute(gl_, 11, 2, sizeof(Vec2), 0);
        gpu.features |= feature::secondUvs;
    }
}

GpuMesh GpuAssets::upload(const Catalog::Resource<Mesh>& resource) const {
    const Mesh& mesh = *resource.data;
    GpuMesh gpu;
    gpu.vertexArray = {gl_, GlObject::Kind::vertexArray};
    gpu.edits = resource.edits;
    fill(gpu, mesh);
    InstanceStream::enableAttributes(gl_);

    if (!mesh.influences.empty()) {
        fillBuffer(gl_, GL_ARRAY_BUFFER, gpu.influences, mesh.influences);
        enableAttribute(gl_, 8, 4, sizeof(Influence), offsetof(Influence, joints));
        enableAttribute(gl_, 9, 4, sizeof(Influence), offsetof(Influence, weights));
    }
    if (!mesh.morphs.empty()) uploadMorphs(gl_, gpu, mesh);
    return gpu;
}

void GpuMesh::draw(const Gl& gl, std::uint32_t instances) const {
    gl.glDrawElementsInstanced(mode, indexCount, GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(instances));
}

} // namespace orrery
