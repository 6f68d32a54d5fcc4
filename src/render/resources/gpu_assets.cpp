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

std::vector<std::uint32_t> edgesOf(const Mesh& mesh) {
    std::vector<std::uint32_t> edges;
    for (std::size_t i = 0; i < mesh.triangles() * 3; ++i)
        edges.insert(edges.end(), {mesh.indices[i], mesh.indices[i % 3 == 2 ? i - 2 : i + 1]});
    return edges;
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
    refresh(textures_, catalog.textures());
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
    fillBuffer(gl_, GL_ARRAY_BUFFER, gpu.vertices, mesh.vertices);
    if (gpu.edges) {
        fillBuffer(gl_, GL_ELEMENT_ARRAY_BUFFER, gpu.indices, edgesOf(mesh));
    } else {
        fillBuffer(gl_, GL_ELEMENT_ARRAY_BUFFER, gpu.indices, mesh.indices);
    }
    gpu.indexCount = static_cast<GLsizei>(mesh.triangles() * (gpu.edges ? 6 : 3));
}

GpuMesh GpuAssets::upload(const Catalog::Resource<Mesh>& resource) const {
    const Mesh& mesh = *resource.data;
    GpuMesh gpu;
    gpu.vertexArray = {gl_, GlObject::Kind::vertexArray};
    gpu.edits = resource.edits;
    fill(gpu, mesh);
    pointAttribute(gl_, 0, 3, sizeof(Vertex), offsetof(Vertex, position));
    pointAttribute(gl_, 1, 3, sizeof(Vertex), offsetof(Vertex, normal));
    pointAttribute(gl_, 2, 2, sizeof(Vertex), offsetof(Vertex, uv));
    pointAttribute(gl_, 3, 4, sizeof(Vertex), offsetof(Vertex, color));
    for (GLuint location = 0; location < 4; ++location) gl_.glEnableVertexAttribArray(location);
    InstanceStream::enableAttributes(gl_);

    if (!mesh.influences.empty()) {
        fillBuffer(gl_, GL_ARRAY_BUFFER, gpu.influences, mesh.influences);
        pointAttribute(gl_, 8, 4, sizeof(Influence), offsetof(Influence, joints));
        pointAttribute(gl_, 9, 4, sizeof(Influence), offsetof(Influence, weights));
        for (const GLuint location : {8u, 9u}) gl_.glEnableVertexAttribArray(location);
    }
    if (!mesh.morphs.empty()) {
        std::vector<Vec4> shifts;
        for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
            for (const std::vector<Shift>& morph : mesh.morphs)
                shifts.insert(shifts.end(), {{morph[vertex].position, 0}, {morph[vertex].normal, 0}});
        }
        gpu.morphs.upload(gl_, shifts);
        gpu.morphCount = static_cast<GLint>(mesh.morphs.size());
    }
    return gpu;
}

void GpuMesh::draw(const Gl& gl, std::uint32_t instances) const {
    gl.glDrawElementsInstanced(edges ? GL_LINES : GL_TRIANGLES, indexCount, GL_UNSIGNED_INT, nullptr,
                               static_cast<GLsizei>(instances));
}

} // namespace orrery
