// What the sun's cascades and the tiles of the atlas share: finding the casters, and knowing when they have changed.
//
// The API is immediate, so nothing tells the renderer that a thing has moved. A shadow map is therefore cached by a
// hash of all that would be drawn into it. That costs the culling, and saves the upload, the draw calls and the GPU's
// work.
#pragma once

#include "../views/render_view.hpp"

namespace orrery {

/// A hash of all that decides the depths in a shadow map.
using ShadowSignature = std::uint64_t;

/// Of a map that has not been drawn, or that may differ in every frame. It matches no map, not even its like.
inline constexpr ShadowSignature unknownShadow = 0;

/// Remembers `now` in `stored`, and says whether the map must be drawn again.
inline bool shadowChanged(ShadowSignature& stored, ShadowSignature now) {
    return std::exchange(stored, now) != now || now == unknownShadow;
}

/// How many texels a caster's level of detail may stray by.
inline float shadowLodTexels(const RenderOptions& options) {
    return LodPolicy::of(options).errorPixels;
}

/// The models that cast shadows in a light's view. It is good until the collector is next used.
class ShadowCasters {
public:
    ShadowCasters(RenderContext& context, Viewpoint viewpoint);

    /// Of these casters, as `worldToShadow` shows them.
    ShadowSignature signature(const Mat4& worldToShadow) const;

    /// Clears the bound target, and draws their depth. A game's shaders see the camera of `block`.
    void draw(const SceneBlock& block) const;

private:
    RenderContext& context_;
    const DrawQueue* queue_;
};

/// Makes a depth texture that compares and filters, with no storage yet, and leaves it bound. It stays bound to `unit`.
GlObject makeShadowTexture(const Gl& gl, GLenum target, Unit unit);

/// Gives the programs the filter that both kinds of shadow use.
void addShadowFilter(Programs& programs);

} // namespace orrery
