#include "gpu_assets.hpp"

#include <cstddef>
#include <map>

namespace orrery {
namespace {

template <class T> GlObject makeBuffer(const Gl& gl, GLenum target, const std::vector<T>& values) {
    GlObject buffer{gl, GlObject::Kind::buffer};
    gl.glBindBuffer(target, buffer);
    gl.glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
    return buffer;
}

} // namespace

template <class Object, class Data>
void GpuAssets::refresh(Keyed<Object>& objects, std::span<const Catalog::Resource<Data>> wanted) {
    std::map<std::uint64_t, Object> old{std::move_iterator{objects.begin()}, std::move_iterator{objects.end()}};
    objects.clear();
    for (const auto& [data, key] : wanted) {
        auto kept = old.extract(key);
        objects.emplace_back(key, kept ? std::move(kept.mapped()) : upload(*data));
    }
}

void GpuAssets::refresh(const Catalog& catalog) {
    refresh(meshes_, catalog.meshes());
    refresh(textures_, catalog.textures());
}

GpuMesh GpuAssets::upload(const Mesh& mesh) const {
    GpuMesh result;
    result.vertexArray = {gl_, GlObject::Kind::vertexArray};
    gl_.glBindVertexArray(result.vertexArray);
    result.vertices = makeBuffer(gl_, GL_ARRAY_BUFFER, mesh.vertices);
    result.indices = makeBuffer(gl_, GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    result.indexCount = static_cast<GLsizei>(mesh.indices.size());

    pointAttribute(gl_, 0, 3, sizeof(Vertex), offsetof(Vertex, position));
    pointAttribute(gl_, 1, 3, sizeof(Vertex), offsetof(Vertex, normal));
    pointAttribute(gl_, 2, 2, sizeof(Vertex), offsetof(Vertex, uv));
    pointAttribute(gl_, 3, 4, sizeof(Vertex), offsetof(Vertex, color));
    for (GLuint location = 0; location < 4; ++location) gl_.glEnableVertexAttribArray(location);
    InstanceStream::enableAttributes(gl_);
    return result;
}

GlObject GpuAssets::upload(const Image& image) const {
    const int maxSide = gl_.integer(GL_MAX_TEXTURE_SIZE);
    if (image.size().x > maxSide || image.size().y > maxSide) return upload(image.halved());
    if (image.pixels().empty()) return upload(Image{{1, 1}});

    GlObject texture = makeTexture(gl_, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image.size().x, image.size().y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels().data());
    gl_.glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void drawBatch(const Gl& gl, const GpuAssets& assets, const InstanceStream& instances, const Batch& batch) {
    const GpuMesh& mesh = assets.mesh(batch.state.mesh);
    gl.glBindVertexArray(mesh.vertexArray);
    instances.startAt(batch.firstInstance);
    gl.glDrawElementsInstanced(GL_TRIANGLES, mesh.indexCount, GL_UNSIGNED_INT, nullptr,
                               static_cast<GLsizei>(batch.instances));
}

} // namespace orrery
