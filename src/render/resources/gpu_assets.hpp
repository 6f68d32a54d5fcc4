#pragma once

#include "../gl/data_texture.hpp"
#include "../gl/program.hpp"
#include "../textures/gpu_textures.hpp"
#include "catalog.hpp"

#include <vector>

namespace orrery {

struct GpuMesh {
    GlObject vertexArray;
    GlObject vertices;
    GlObject influences;
    GlObject tangents;
    GlObject secondUvs;
    GlObject indices;
    DataTexture morphs; ///< for each vertex, for each target: its shifts of position, normal and any tangent
    GLenum mode = GL_TRIANGLES;
    GLsizei indexCount = 0;
    GLint morphCount = 0; ///< pairs of texels in `morphs` for each vertex
    std::uint32_t edits = 0;
    bool edges = false;    ///< whether it is filled for a wire frame
    Features features = 0; ///< that its attributes and its topology call for

    /// Its vertex array must be bound.
    void draw(const Gl& gl, std::uint32_t instances) const;
};

/// The catalog's meshes and textures on the GPU, by the same numbers.
class GpuAssets {
public:
    GpuAssets(const Gl& gl, const Assets& assets, const RenderOptions& options)
        : textures(gl, assets, options), gl_(gl) {}

    /// Uploads what is new in the catalog, and frees what is gone.
    void refresh(const Catalog& catalog);

    /// Uploads the meshes that have been reshaped. OpenGL ES has no polygon mode, so a wire frame is other indices.
    void update(const Catalog& catalog, bool wireframe);

    const GpuMesh& mesh(std::uint32_t number) const { return meshes_[number].second; }
    GLuint texture(std::uint32_t number) const { return textures[number]; }

    GpuTextures textures;

private:
    template <class Object> using Keyed = std::vector<std::pair<std::uint64_t, Object>>;

    template <class Object, class Data>
    void refresh(Keyed<Object>& objects, std::span<const Catalog::Resource<Data>> wanted);
    GpuMesh upload(const Catalog::Resource<Mesh>& resource) const;
    void fill(GpuMesh& gpu, const Mesh& mesh) const;

    const Gl& gl_;
    Keyed<GpuMesh> meshes_;
};

} // namespace orrery
