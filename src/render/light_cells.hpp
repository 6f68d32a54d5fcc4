#pragma once

#include "data_texture.hpp"

namespace orrery {

/// Sorts point and spot lights into cells of the picture, so that a pixel tests only those that may reach it. Both
/// pipelines read it: Olsson and Assarsson, "Tiled Shading", 2011.
class LightCells {
public:
    static constexpr std::size_t maxLights = 1024;

    explicit LightCells(const Gl& gl) : gl_(gl) {}

    /// Leaves the lists bound to their texture units, and returns how many lights are in view.
    std::size_t build(std::span<const SpotLight> lights, const Mat4& worldToClip);

private:
    static constexpr Int2 grid{32, 18}; ///< as in shaders/lighting.glsl

    struct Cells {
        Int2 first;
        Int2 last;
    };

    static Cells cellsOf(Sphere sphere, const Mat4& worldToClip);

    const Gl& gl_;
    std::vector<Cells> covered_;
    std::vector<Vec4> data_;           ///< three texels a light
    std::vector<std::uint32_t> lists_; ///< where each cell's list starts, where the last one ends, and then the lists
    DataTexture dataTexture_;
    DataTexture listTexture_;
};

} // namespace orrery
