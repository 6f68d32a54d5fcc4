#pragma once

#include "catalog.hpp"
#include "draw_queue.hpp"
#include "instance_stream.hpp"

#include <vector>

namespace orrery {

struct GpuMesh {
    GlObject vertexArray;
    GlObject vertices;
    GlObject indices;
    GLsizei indexCount = 0;
};

/// The catalog's meshes and textures on the GPU, by the same numbers.
class GpuAssets {
public:
    explicit GpuAssets(const Gl& gl) : gl_(gl) {}

    /// Uploads what is new in the catalog, and frees what is gone.
    void refresh(const Catalog& catalog);

    const GpuMesh& mesh(std::uint32_t number) const { return meshes_[number].second; }
    GLuint texture(std::uint32_t number) const { return textures_[number].second; }

private:
    template <class Object> using Keyed = std::vector<std::pair<std::uint64_t, Object>>;

    template <class Object, class Data>
    void refresh(Keyed<Object>& objects, std::span<const Catalog::Resource<Data>> wanted);
    GpuMesh upload(const Mesh& mesh) const;
    GlObject upload(const Image& image) const;

    const Gl& gl_;
    Keyed<GpuMesh> meshes_;
    Keyed<GlObject> textures_;
};

/// One draw call, of instances that have been uploaded, in whatever state is set.
void drawBatch(const Gl& gl, const GpuAssets& assets, const InstanceStream& instances, const Batch& batch);

} // namespace orrery
