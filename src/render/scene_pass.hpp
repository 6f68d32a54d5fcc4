#pragma once

#include "gpu_assets.hpp"

#include <array>

namespace orrery {

/// Draws what the camera sees: the opaque batches, the background where they left a gap, and then the rest.
class ScenePass {
public:
    ScenePass(const Gl& gl, const Catalog& catalog, const GpuAssets& assets);

    /// Compiles what any material of the catalog needs, so that nothing is compiled when it first comes into view.
    Result<> prepare(bool shadowed);

    /// After `prepare`. It makes one draw call for each batch, and one for the background.
    void draw(const DrawQueue& queue);

private:
    struct Variant {
        GlObject program;
        GLint materialLocation = -1;
    };

    Variant& variantFor(const Catalog::Surface& surface, bool shadowed);
    Result<> compileIfNew(const Catalog::Surface& surface, bool shadowed);
    void drawBatches(std::span<const Batch> batches);
    void useMaterial(const DrawState& state);

    const Gl& gl_;
    const Catalog& catalog_;
    const GpuAssets& assets_;
    InstanceStream instances_;
    std::array<Variant, 6> variants_; ///< unlit, lit and shadowed; each without and with a texture
    bool shadowed_ = false;
    GlObject background_;
    GlObject noVertices_;
};

} // namespace orrery
