#pragma once

#include "../gl/data_texture.hpp"
#include "../gl/program.hpp"
#include "../textures/gpu_textures.hpp"
#include "catalog.hpp"

#include <map>
#include <vector>

namespace orrery {

/// What one of the catalog's mesh numbers draws. The levels of detail of a mesh share all of its buffers.
struct GpuMesh {
    GLuint vertexArray = 0;
    GLuint morphs = 0;    ///< a texture: for each vertex, for each target, its shifts
    GLint morphCount = 0; ///< pairs of texels in `morphs` for each vertex
    GLenum mode = GL_TRIANGLES;
    std::size_t firstIndex = 0;
    std::size_t indexCount = 0;
    Features features = 0; ///< that its attributes, its topology and a cross-fade call for

    /// Its vertex array must be bound.
    void draw(const Gl& gl, std::uint32_t instances) const;
};

/// The catalog's meshes and textures on the GPU, by the same numbers.
class GpuAssets {
public:
    GpuAssets(const Gl& gl, const Assets& assets, const RenderOptions& options)
        : textures(gl, assets, options), gl_(gl) {}

    /// Uploads the catalog's new textures, and frees what is gone.
    void refresh(const Catalog& catalog);

    /// Call it after `refresh`. Uploads the meshes that are new or have been reshaped.
    void update(const Catalog& catalog, bool wireframe);

    const GpuMesh& mesh(std::uint32_t number) const { return meshes_[number]; }
    GLuint texture(std::uint32_t number) const { return textures[number]; }

    GpuTextures textures;

private:
    struct Buffers {
        GlObject vertexArray;
        GlObject vertices;
        GlObject influences;
        GlObject tangents;
        GlObject secondUvs;
        GlObject indices; ///< of the full mesh, and then of each level of detail
        DataTexture morphs;
        std::uint32_t edits = 0;
        bool wireframe = false;
        GpuMesh full;
    };

    void upload(Buffers& buffers, const Catalog::MeshLevel& first) const;
    void fill(Buffers& buffers, const Catalog::MeshLevel& first) const;

    const Gl& gl_;
    std::map<std::uint64_t, Buffers> buffers_; ///< by the key of a mesh's first number
    std::vector<Buffers*> owners_;             ///< for each number; null but for those
    std::vector<GpuMesh> meshes_;
};

} // namespace orrery
