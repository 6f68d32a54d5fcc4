#pragma once

#include "../gl/target.hpp"

namespace orrery {

/// What the scene is drawn into, in linear HDR light: with MSAA, or beside a G-buffer.
class SceneTarget {
public:
    SceneTarget(const Gl& gl, LightFormat format, int samples, bool deferred);

    /// Binds it for the opaque things, and clears it.
    Result<> begin(Int2 size);

    /// For light that is added to what is there. The G-buffer and the depth can be read meanwhile.
    void bindLightOnly() const;

    /// For all that comes after the lighting.
    void bindLightAndDepth() const;

    /// Copies the light and the depth so far, and binds the copies as textures, for a pass that draws over them.
    void bindCopy();
    void unbindCopy() const;

    /// Copies the light so far into a texture with mipmaps, `divisor` times smaller, and binds that for glass to show.
    Result<> bindRefracted(int divisor);

    /// Resolves the MSAA samples, and tells the GPU that it need not keep them.
    void resolve(bool withDepth) const;

    void bindGBuffer(bool bound) const;
    Int2 size() const { return light_.size; }
    const Target& light() const { return light_; }

private:
    Result<> resize(Int2 size);

    const Gl& gl_;
    LightFormat format_;
    int samples_;
    bool deferred_;
    Target light_;
    GlObject depth_;
    GlObject withDepth_;

    GlObject multisampled_;
    std::array<GlObject, 2> sampleBuffers_;

    GlObject copy_; ///< made on first use
    GlObject copiedLight_;
    GlObject copiedDepth_;
    Target refracted_; ///< made on first use

    GlObject gBuffer_;
    GlObject diffuse_;  ///< its opacity says whether it takes shadows
    GlObject normal_;   ///< its opacity says whether it is still to be lit
    GlObject material_; ///< see `packGBufferMaterial` in shaders/lighting.glsl
};

} // namespace orrery
