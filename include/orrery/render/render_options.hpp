#pragma once

#include <orrery/assets/texture_compression.hpp>

#include <orrery/assets/mesh_lods.hpp>

#include <cstdint>

namespace orrery {

class Workers;

enum class Quality : std::uint8_t { low, medium, high };

/// What a renderer is made with. The defaults are those of `Quality::high`.
struct RenderOptions {
    int samples = 4;          ///< of MSAA, for each pixel; as many as the GPU has, up to this
    int shadowMapSize = 2048; ///< pixels a side; 0 turns shadows off
    int shadowTaps = 9;       ///< of percentage-closer filtering: 1, 4 or 9; more is softer
    float scale = 1;          ///< of the scene's pixels to the picture's, each way; the canvas is always sharp
    int probeSize = 256;      ///< pixels a side
    int probeFacesPerFrame = 6;
    int bloomDivisor = 2; ///< the first blurred buffer is this many times smaller than the scene

    /// Above 0, models lose detail that would be smaller than this many of the scene's pixels: they take coarser levels
    /// of detail than `lodPixels` allows, and smaller parts are left out.
    float grainPixels = 0;

    /// Leaves out normal maps, and the highlights of point and spot lights.
    bool plainShading = false;

    /// Lights the opaque scene from a G-buffer. With `samples` above 1, edges are then smoothed by FXAA.
    bool deferred = false;

    /// Without them, or where the GPU has none, light is kept in 8 bits, and stops at 4.
    bool floatTargets = true;

    bool debugMessages = false; ///< logs what the driver says, and any GL error

    Workers* workers = nullptr; ///< share the culling of large worlds, and must outlive the renderer

    int shadowCascades = 4;        ///< of the sun's shadows, at most: 1 to 4
    int shadowAtlasSize = 2048;    ///< pixels a side, for the shadows of point and spot lights; 0 turns those off
    int occlusionSamples = 16;     ///< of ambient occlusion, for each pixel; 0 turns it off
    int blurSamples = 32;          ///< of depth of field and of motion blur, for each pixel; 0 turns both off
    int reflectionProbeSize = 128; ///< pixels a side; 0 leaves rooms to reflect the sky
    int maxDecals = 1024;          ///< in a view
    int refractionDivisor = 1;     ///< what glass shows is this many times smaller than the scene; 0 only blends glass
    bool compressTextures = true;  ///< in a format that the GPU has, where there is one

    /// A model is drawn from its coarsest level of detail (`Mesh::lods`) whose error is under this many pixels. 0
    /// always draws the full mesh. From 1 up, levels cross-fade.
    float lodPixels = 0.5f;

    /// Forces the formats of one kind of GPU, to see what that would show. A driver that lacks them compresses nothing.
    TextureFamily textureFamily = TextureFamily::automatic;

    /// Set it to `generateLods` to give coarse levels of detail to the meshes that come with none.
    detail::LodGenerator lodGenerator = nullptr;

    static RenderOptions of(Quality quality);
};

} // namespace orrery
