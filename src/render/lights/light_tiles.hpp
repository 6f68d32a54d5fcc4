#pragma once

#include "../gl/data_texture.hpp"
#include "local_lights.hpp"

namespace orrery {

/// Of length 1.
Vec3 axisOf(const SpotLight& light);

/// Holds all that it lights. A narrow cone fits in a sphere much smaller than its range.
Sphere boundsOf(const SpotLight& light);

/// Of its colour. A negative light darkens as much as a positive one brightens, so this is never negative.
float luminanceOf(const SpotLight& light);

/// Tiled light culling. It sorts point and spot lights into tiles of a view, so that a pixel tests only those that may
/// reach it. Both pipelines read it: Olsson and Assarsson, "Tiled Shading", 2011.
class LightTiles {
public:
    static constexpr std::size_t maxLights = 1024;

    explicit LightTiles(const Gl& gl) : gl_(gl) {}

    /// Lists the lights that a view sees, or the `maxLights` most important of them, and has `shadows` draw theirs.
    /// That may be null. It leaves the lists bound to their texture units.
    void build(RenderContext& context, const RenderView& view, LightShadows* shadows);

    /// How many lights the lists hold.
    std::size_t size() const { return chosen_.size(); }

private:
    static constexpr Int2 grid{32, 18}; ///< as in shaders/lights/local_lights.glsl

    struct TileRange {
        Int2 first;
        Int2 last;
    };

    struct Candidate {
        std::size_t light; ///< in `DrawList::lights`
        Sphere bounds;
        float importance;
        TileRange tiles{};
        std::uint32_t firstTexel = 0; ///< in `data_`
        bool shadowed = false;
    };

    void choose(const detail::DrawList& list, std::uint32_t layers, const Mat4& worldToClip);
    void append(const SpotLight& light);
    void fillLists();
    static TileRange tilesOf(Sphere sphere, const Mat4& worldToClip);

    const Gl& gl_;
    std::vector<Candidate> chosen_;
    std::vector<Vec4> data_; ///< three texels a light, and then any that tell of its shadow

    /// Where each list starts, where the last one ends, and then the lists. A tile has two: its lights with shadows,
    /// and the others.
    std::vector<std::uint32_t> lists_;
    DataTexture dataTexture_;
    DataTexture listTexture_;
};

} // namespace orrery
