#include "gpu_assets.hpp"

#include "../gl/instance_stream.hpp"

#include <cstddef>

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

/// OpenGL ES has no polygon mode, so a wire frame is other indices: two for each of a triangle's.
void appendIndices(std::vector<std::uint32_t>& all, const std::vector<std::uint32_t>& indices, bool asEdges) {
    for (std::size_t i = 0; i < indices.size() / 3 * 3; ++i) {
        all.push_back(indices[i]);
        if (asEdges) all.push_back(indices[i % 3 == 2 ? i - 2 : i + 1]);
    }
}

/// A vertex has two texels for each target, of its shifts of position and normal. Any shifts of its tangent follow
/// those, and a position's w says how far on its own is. So a shader that ignores tangents reads the same layout.
void uploadMorphs(const Gl& gl, DataTexture& texture, GpuMesh& gpu, const Mesh& mesh) {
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
    texture.upload(gl, shifts);
    gpu.morphs = texture;
    gpu.morphCount = static_cast<GLint>(pairs);
}

} // namespace

void GpuAssets::refresh(const Catalog& catalog) {
    std::map<std::uint64_t, Buffers> old = std::exchange(buffers_, {});
    meshes_ = std::vector<GpuMesh>(catalog.meshes().size());
    owners_ = std::vector<Buffers*>(meshes_.size());
    for (std::size_t number = 0; number < meshes_.size(); ++number) {
        const Catalog::MeshLevel& level = catalog.meshes()[number];
        if (!level.isFirst()) continue;
        owners_[number] = &buffers_[level.key];
        if (const auto kept = old.find(level.key); kept != old.end()) *owners_[number] = std::move(kept->second);
    }
    textures.refresh(catalog);
}

void GpuAssets::update(const Catalog& catalog, bool wireframe) {
    const Buffers* changed = nullptr; // of the mesh that `number` is of, if its numbers are to be described again
    for (std::size_t number = 0; number < meshes_.size(); ++number) {
        const Catalog::MeshLevel& level = catalog.meshes()[number];
        GpuMesh& gpu = meshes_[number];
        if (Buffers* buffers = owners_[number]; buffers != nullptr) {
            const bool stale =
                buffers->vertexArray == 0 || buffers->edits != level.edits || buffers->wireframe != wireframe;
            buffers->wireframe = wireframe;
            if (stale) upload(*buffers, level);
            changed = stale || gpu.vertexArray == 0 ? buffers : nullptr;
        }
        if (changed == nullptr) continue;

        gpu = changed->full;
        if (level.fading) gpu.features |= feature::lodFade;
        if (level.level == 0 || level.lods.empty()) continue; // a mesh that is reshaped loses its levels
        gpu.firstIndex = meshes_[number - 1].firstIndex + meshes_[number - 1].indexCount;
        gpu.indexCount = level.triangles() * (wireframe ? 6 : 3);
    }
}

void GpuAssets::upload(Buffers& buffers, const Catalog::MeshLevel& first) const {
    const Mesh& mesh = *first.data;
    const bool isNew = buffers.vertexArray == 0;
    if (isNew) buffers.vertexArray = {gl_, GlObject::Kind::vertexArray};
    gl_.glBindVertexArray(buffers.full.vertexArray = buffers.vertexArray);
    buffers.edits = first.edits;
    fill(buffers, first);
    if (!isNew) return;

    InstanceStream::enableAttributes(gl_);
    if (!mesh.influences.empty()) {
        fillBuffer(gl_, GL_ARRAY_BUFFER, buffers.influences, mesh.influences);
        enableAttribute(gl_, 8, 4, sizeof(Influence), offsetof(Influence, joints));
        enableAttribute(gl_, 9, 4, sizeof(Influence), offsetof(Influence, weights));
    }
    if (!mesh.morphs.empty()) uploadMorphs(gl_, buffers.morphs, buffers.full, mesh);
}

/// With all that `Assets::reshape` may change.
void GpuAssets::fill(Buffers& buffers, const Catalog::MeshLevel& first) const {
    const Mesh& mesh = *first.data;
    GpuMesh& gpu = buffers.full;
    const bool asEdges = buffers.wireframe && mesh.topology == Mesh::Topology::triangles;
    std::vector<std::uint32_t> joined; // stays empty for a mesh that is reshaped in every frame
    if (asEdges || !first.lods.empty()) appendIndices(joined, mesh.indices, asEdges);
    const std::vector<std::uint32_t>& indices = joined.empty() ? mesh.indices : joined;
    gpu.indexCount = indices.size();
    for (const Mesh::Lod& level : first.lods) appendIndices(joined, level.indices, asEdges);
    fillBuffer(gl_, GL_ELEMENT_ARRAY_BUFFER, buffers.indices, indices);
    constexpr std::array<GLenum, 3> modes{GL_TRIANGLES, GL_LINES, GL_POINTS};
    gpu.mode = asEdges ? GL_LINES : modes[static_cast<std::size_t>(mesh.topology)];
    gpu.features = gpu.mode == GL_POINTS ? feature::points : 0;

    fillBuffer(gl_, GL_ARRAY_BUFFER, buffers.vertices, mesh.vertices);
    enableAttribute(gl_, 0, 3, sizeof(Vertex), offsetof(Vertex, position));
    enableAttribute(gl_, 1, 3, sizeof(Vertex), offsetof(Vertex, normal));
    enableAttribute(gl_, 2, 2, sizeof(Vertex), offsetof(Vertex, uv));
    enableAttribute(gl_, 3, 4, sizeof(Vertex), offsetof(Vertex, color));
    if (mesh.hasTangents()) {
        fillBuffer(gl_, GL_ARRAY_BUFFER, buffers.tangents, mesh.tangents);
        enableAttribute(gl_, 10, 4, sizeof(Vec4), 0);
        gpu.features |= feature::tangents;
    }
    if (mesh.hasSecondUvs()) {
        fillBuffer(gl_, GL_ARRAY_BUFFER, buffers.secondUvs, mesh.secondUvs);
        enableAttribute(gl_, 11, 2, sizeof(Vec2), 0);
        gpu.features |= feature::secondUvs;
    }
}

void GpuMesh::draw(const Gl& gl, std::uint32_t instances) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    const auto* offset = reinterpret_cast<const void*>(firstIndex * sizeof(std::uint32_t));
    gl.glDrawElementsInstanced(mode, static_cast<GLsizei>(indexCount), GL_UNSIGNED_INT, offset,
                               static_cast<GLsizei>(instances));
}

} // namespace orrery
