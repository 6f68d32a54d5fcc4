#pragma once

#include "../views/render_view.hpp"

namespace orrery {

/// Draws the scene into a cube map from one point, and prefilters that for GGX. Live probes and those of rooms share
/// it.
class ProbeCapture {
public:
    struct Settings {
        int side;                  ///< of the prefiltered map's first level, as a cube map
        int samples;               ///< for each texel of its last
        bool supersampled = false; ///< the scene is drawn at twice that side, which smooths its edges
        bool octahedral = false;   ///< the layout of the prefiltered map
    };

    ProbeCapture(RenderContext& context, const Settings& settings);

    int side() const { return settings_.side; }
    int lastLevel() const { return lastLevel_; }

    /// Draws `count` faces in turn from `first`, with the layers, range, fog and light of `camera`.
    Result<> drawFaces(RenderContext& context, const RenderView& camera, Vec3 position, int first, int count);

    /// Fills one level of a prefiltered map, which `attach` makes the colour of the bound framebuffer. `face` is for a
    /// cube map.
    Result<> prefilter(RenderContext& context, int level, int texels, int face, FunctionRef<void()> attach);

    /// Of what a probe is drawn into.
    static GlObject makeCube(const RenderContext& context, int side, int lastLevel);

private:
    Settings settings_;
    int lastLevel_;
    GlObject cube_;
    Target target_;
    GlObject depth_;
    GlObject filterFramebuffer_;
};

} // namespace orrery
