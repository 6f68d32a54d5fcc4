#pragma once

#include "../gl/gl.hpp"
#include "../resources/catalog.hpp"

namespace orrery {

/// The catalog's textures on the GPU, by the same numbers. They are compressed where the assets ask for that.
class GpuTextures {
public:
    /// All three must outlive it.
    GpuTextures(const Gl& gl, const Assets& assets, const RenderOptions& options)
        : gl_(gl), assets_(assets), options_(options) {}

    /// Uploads what is new in the catalog, and frees what is gone.
    void refresh(const Catalog& catalog);

    GLuint operator[](std::uint32_t number) const { return textures_[number].object; }

    /// A texture that can be rendered to. One that was compressed is uploaded again, as it is.
    GLuint renderable(const Catalog& catalog, std::uint32_t number);

    /// Sets the figures of texture memory.
    void count(RenderStats& stats) const;

private:
    struct Texture {
        GlObject object;
        std::uint64_t key = 0;
        std::size_t plainBytes = 0; ///< that it would take if it were not compressed
        std::size_t bytes = 0;
        bool encoded = false; ///< it came from the compressor
    };

    Texture upload(const Catalog::Resource<Image>& resource, bool mayCompress) const;

    const Gl& gl_;
    const Assets& assets_;
    const RenderOptions& options_;
    std::vector<Texture> textures_;
};

} // namespace orrery
