#pragma once

#include "gpu_assets.hpp"

namespace orrery {

/// Draws the sun's shadow map. It takes no memory until a frame has shadows.
class ShadowPass {
public:
    ShadowPass(const Gl& gl, int size);

    /// 0 where shadows are off.
    int size() const { return size_; }

    /// Leaves the map bound to its texture unit. Returns the number of draw calls.
    Result<int> draw(const DrawQueue& casters, const GpuAssets& assets);

private:
    Result<> create();

    const Gl& gl_;
    int size_;
    InstanceStream instances_;
    GlObject program_;
    GlObject map_;
    GlObject framebuffer_;
};

} // namespace orrery
