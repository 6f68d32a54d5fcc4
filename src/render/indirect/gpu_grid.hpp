#pragma once

#include "../gl/gl.hpp"

#include <orrery/assets/irradiance_grid.hpp>

namespace orrery {

/// A grid of probes in one texture of 16-bit floats, which OpenGL ES 3.0 can filter even where it cannot draw into
/// them.
struct GpuGrid {
    GlObject texture;
    GLenum target = GL_TEXTURE_2D_ARRAY;
    glm::ivec3 size{1};
};

/// For shaders/baked/depth_maps.glsl. A probe has a tile of 22 by 7 texels: its light, the reciprocal depths of +x, +y
/// and +z, those of the other three faces, and then one texel with its offset and validity.
GpuGrid uploadProbeTiles(const Gl& gl, const IrradianceGrid& grid);

/// For shaders/baked/ambient_cubes.glsl. There are eight volumes with a texel for each probe. The four in front have
/// the light on +x, +y and +z, and the walls on the edges along x and y. Those behind have -x, -y, -z and the edges
/// along z.
GpuGrid uploadAmbientCubes(const Gl& gl, const IrradianceGrid& grid);

} // namespace orrery
