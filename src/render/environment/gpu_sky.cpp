#include "gpu_sky.hpp"

#include "../../assets/images/radiance.hpp"
#include "ggx_convolution.hpp"
#include "ggx_levels.hpp"

#include <bit>

namespace orrery {
namespace {

/// The first level is not convolved, so a small sky is enlarged until the second is as sharp as the sky itself.
int uploadedSideOf(int side, int limit) {
    constexpr int largestConvolved = 128;
    const int wanted = evenlyHalvingSide(std::max({side, std::min(4 * side, largestConvolved), 16}));
    return std::min(wanted, static_cast<int>(std::bit_floor(static_cast<unsigned>(limit))));
}

/// With this gain an even sky is stored as exactly 1, and any sun fits the format.
Vec3 gainOf(const Sky& sky, Vec3 mean) {
    constexpr float maxStored = 32768;
    Vec3 peak{0};
    for (const FloatImage& face : sky.radiance) {
        for (const Color texel : face.pixels()) peak = glm::max(peak, radianceOf(validRadiance(texel)));
    }
    return glm::max(glm::max(mean, peak / maxStored), std::numeric_limits<float>::min());
}

/// Fills the bound cube map. An 8-bit sky stays in 8 bits, and an HDR one takes as few, with a shared exponent.
struct SkyUploader {
    const Gl& gl;
    bool hdr;
    Vec3 gain;

    void upload(int level, std::size_t face, int side, const void* texels) const {
        gl.glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face), level,
                        hdr ? GL_RGB9_E5 : GL_SRGB8_ALPHA8, side, side, 0, hdr ? GL_RGB : GL_RGBA,
                        hdr ? GL_FLOAT : GL_UNSIGNED_BYTE, texels);
    }

    void upload(const Sky& sky, int side) const {
        std::vector<Vec3> scaled(sky.radiance[0].pixels().size());
        for (std::size_t face = 0; face < 6; ++face) {
            for (std::size_t i = 0; i < scaled.size(); ++i)
                scaled[i] = radianceOf(validRadiance(sky.radiance[face].pixels()[i])) / gain;
            upload(0, face, side, hdr ? static_cast<const void*>(scaled.data()) : sky.faces[face].pixels().data());
        }
    }

    void upload(RadianceCube cube, int level) const {
        std::vector<Pixel> pixels(hdr ? 0 : cube.texels.size());
        for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = Pixel::of(colorOfRadiance(cube.texels[i]));
        for (Vec3& texel : cube.texels) texel /= gain;
        for (std::size_t face = 0; face < 6; ++face) {
            const std::size_t first = cube.offset(face, 0, 0);
            upload(level, face, cube.side, hdr ? static_cast<const void*>(&cube.texels[first]) : &pixels[first]);
        }
    }
};

GpuSky prefiltered(const Gl& gl, const Sky& sky, int side) {
    const int last = lastGgxLevel(side);
    // Without a sun, the narrowest lobe differs little from a plain mipmap, and it would be three quarters of the work.
    const int firstConvolved = std::max(last + 1 - (sky.isHdr() ? convolvedLevels : convolvedLevels - 1), 1);
    std::vector<RadianceCube> plain;
    plain.push_back(halved(sky));
    while (std::ssize(plain) < firstConvolved - 1) plain.push_back(halved(plain.back()));

    std::vector<EmitterCube> sources;
    sources.push_back(emittersOf(plain.back(), side >> std::min(firstConvolved + 1, last)));
    while (sources[0].side > side >> last) sources.insert(sources.begin(), halved(sources[0]));

    constexpr std::size_t irradianceSource = 2; // its texels are about 4 degrees wide
    GpuSky gpu{.cube = makeCubeMap(gl, last),
               .side = side,
               .irradiance = SkyIrradiance::of(sources[std::min(irradianceSource, sources.size() - 1)])};
    if (sky.isHdr()) gpu.gain = gainOf(sky, gpu.irradiance.mean);
    const SkyUploader uploader{gl, sky.isHdr(), gpu.gain};
    uploader.upload(sky, side);
    for (int level = 1; level <= last; ++level) {
        uploader.upload(level < firstConvolved ? std::move(plain[static_cast<std::size_t>(level - 1)])
                                               : convolvedWithGgx(sources, static_cast<std::size_t>(last - level),
                                                                  ggxAlphaOf(last - level)),
                        level);
    }
    gl.glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
    return gpu;
}

} // namespace

GlObject makeCubeMap(const Gl& gl, int lastLevel) {
    GlObject cube{gl, GlObject::Kind::texture};
    gl.glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
    gl.glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl.glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, lastLevel);
    for (const GLenum axis : {GLenum{GL_TEXTURE_WRAP_S}, GLenum{GL_TEXTURE_WRAP_T}})
        gl.glTexParameteri(GL_TEXTURE_CUBE_MAP, axis, GL_CLAMP_TO_EDGE);
    return cube;
}

GpuSky GpuSky::of(const Gl& gl, const Sky& sky) {
    const int given = sideOf(sky);
    const int side = uploadedSideOf(given, gl.limits.cubeMapSide);
    return side == given ? prefiltered(gl, sky, side) : prefiltered(gl, resampled(sky, side), side);
}

} // namespace orrery
