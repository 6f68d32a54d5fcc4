#include "gpu_grid.hpp"

#include <algorithm>

namespace orrery {
namespace {

constexpr int probeMapSide = IrradianceProbe::mapSide;
constexpr Int2 probeTileSize{3 * probeMapSide + 1, probeMapSide};
constexpr Int2 probeTilesInLayer{64, 256}; ///< powers of 2, within 2,048 texels a side

Vec4 lightTexel(const IrradianceProbe& probe, std::size_t texel) {
    const Color color = probe.lightAt(texel);
    return {color.r, color.g, color.b, color.a};
}

/// The texel of an octahedral map for the normal that a cube map's face has.
std::size_t texelFacing(std::size_t face) {
    const glm::ivec3 normal{IrradianceProbe::directionOf(face, IrradianceProbe::mapTexels / 2)};
    std::size_t texel = 0;
    while (IrradianceProbe::normalOf(texel) != normal * (probeMapSide / 2)) ++texel;
    return texel;
}

// Both in cells.
float depthOf(const IrradianceProbe& probe, std::size_t face, std::size_t texel) {
    constexpr float step = IrradianceProbe::maxDepth / IrradianceProbe::farDepth;
    return static_cast<float>(std::max<int>(probe.depth[face][texel], 1)) * step;
}

Vec3 offsetOf(const IrradianceProbe& probe) {
    return Vec3{probe.offset[0], probe.offset[1], probe.offset[2]} * IrradianceProbe::offsetStep;
}

/// For each probe, the one whose light it has. One that is not valid is a last resort, as in a tunnel that is narrower
/// than a cell, and takes the darkest of the nearest valid ones: shade is a far less visible fault than a leak.
std::vector<std::size_t> lightSources(const IrradianceGrid& grid) {
    const std::size_t count = grid.probes.size();
    std::vector<float> brightness(count);
    std::vector<std::size_t> sources(count);
    std::vector<int> steps(count, std::numeric_limits<int>::max());
    std::vector<std::size_t> queue; // of a breadth-first search
    queue.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        sources[i] = i;
        if (!grid.probes[i].valid) continue;
        for (std::size_t texel = 0; texel < IrradianceProbe::mapTexels; texel += 3)
            brightness[i] += largest(Vec3{lightTexel(grid.probes[i], texel)});
        steps[i] = 0;
        queue.push_back(i);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::size_t from = queue[next];
        for (int side = 0; side < 6; ++side) {
            glm::ivec3 place = grid.placeOf(from);
            place[side / 2] += side % 2 * 2 - 1;
            if (!grid.contains(place)) continue;
            const std::size_t to = grid.indexOf(place);
            if (std::pair{steps[from] + 1, brightness[sources[from]]} >= std::pair{steps[to], brightness[sources[to]]})
                continue;
            if (std::exchange(steps[to], steps[from] + 1) != steps[from] + 1) queue.push_back(to);
            sources[to] = sources[from];
        }
    }
    return sources;
}

/// 1 and how far along it is, if a wall crosses the edge from a probe to the next on an axis; otherwise 0 and 0.
Vec2 wallOnEdge(const IrradianceGrid& grid, glm::ivec3 place, int axis) {
    const IrradianceProbe& low = grid.probes[grid.indexOf(place)];
    if (++place[axis] == grid.counts[axis]) return {0, 0};
    const IrradianceProbe& high = grid.probes[grid.indexOf(place)];
    if (!low.valid || !high.valid) return {low.valid || high.valid, low.valid};

    constexpr std::size_t middle = IrradianceProbe::mapTexels / 2;
    const std::size_t face = 2 * static_cast<std::size_t>(axis);
    const Vec2 ends{offsetOf(low)[axis], 1 + offsetOf(high)[axis]};
    const Vec2 walls{ends[0] + depthOf(low, face, middle), ends[1] - depthOf(high, face + 1, middle)};
    const Vec2 between{walls[0]<ends[1], walls[1]> ends[0]};
    if (between == Vec2{0}) return {0, 0};
    return {1, std::clamp(glm::dot(walls, between) / (between.x + between.y), 0.f, 1.f)};
}

/// It is left bound. `texels` may be null.
GpuGrid makeGridTexture(const Gl& gl, GLenum target, glm::ivec3 size, const Vec4* texels) {
    GpuGrid gpu{{gl, GlObject::Kind::texture}, target, size};
    gl.glBindTexture(target, gpu.texture);
    gl.glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.glTexImage3D(target, 0, GL_RGBA16F, size.x, size.y, size.z, 0, GL_RGBA, GL_FLOAT, texels);
    return gpu;
}

/// `tile` is its first texel, in rows that are `stride` apart.
void writeProbeTile(const IrradianceProbe& probe, const IrradianceProbe& source, Vec4* tile, std::size_t stride) {
    constexpr std::size_t side = probeMapSide;
    for (std::size_t texel = 0; texel < IrradianceProbe::mapTexels; ++texel) {
        Vec4* at = tile + texel / side * stride + texel % side;
        at[0] = lightTexel(source, texel);
        for (std::size_t face = 0; face < probe.depth.size(); ++face)
            at[side * (1 + face % 2)][static_cast<int>(face / 2)] = 1 / depthOf(probe, face, texel);
    }
    tile[3 * side] = {offsetOf(probe), probe.valid};
}

} // namespace

GpuGrid uploadProbeTiles(const Gl& gl, const IrradianceGrid& grid) {
    const int rows = (static_cast<int>(grid.probes.size()) - 1) / probeTilesInLayer.x + 1;
    const Int2 layer = probeTileSize * Int2{probeTilesInLayer.x, std::min(rows, probeTilesInLayer.y)};
    GpuGrid gpu = makeGridTexture(gl, GL_TEXTURE_2D_ARRAY, {layer, (rows - 1) / probeTilesInLayer.y + 1}, nullptr);

    const std::vector<std::size_t> sources = lightSources(grid);
    const auto stride = static_cast<std::size_t>(layer.x);
    std::vector<Vec4> strip(stride * probeMapSide, Vec4{0});
    std::size_t next = 0;
    for (int row = 0; row < rows; ++row) {
        for (std::size_t x = 0; x < stride && next < sources.size(); x += probeTileSize.x, ++next)
            writeProbeTile(grid.probes[next], grid.probes[sources[next]], &strip[x], stride);
        gl.glTexSubImage3D(gpu.target, 0, 0, row % probeTilesInLayer.y * probeTileSize.y, row / probeTilesInLayer.y,
                           layer.x, probeTileSize.y, 1, GL_RGBA, GL_FLOAT, strip.data());
    }
    gl.glBindTexture(gpu.target, 0);
    return gpu;
}

GpuGrid uploadAmbientCubes(const Gl& gl, const IrradianceGrid& grid) {
    const std::vector<std::size_t> sources = lightSources(grid);
    const glm::ivec3 size = grid.counts * 2;
    std::vector<Vec4> texels(8 * sources.size());
    const auto texelOf = [&](glm::ivec3 volume, std::size_t probe) -> Vec4& {
        const glm::ivec3 at = volume * grid.counts + grid.placeOf(probe);
        const int index = at.x + size.x * (at.y + size.y * at.z);
        return texels[static_cast<std::size_t>(index)];
    };
    for (std::size_t face = 0; face < 6; ++face) {
        const std::size_t facing = texelFacing(face);
        for (std::size_t i = 0; i < sources.size(); ++i)
            texelOf({face / 2 % 2, face / 4, face % 2}, i) = lightTexel(grid.probes[sources[i]], facing);
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const glm::ivec3 place = grid.placeOf(i);
        texelOf({1, 1, 0}, i) = {wallOnEdge(grid, place, 0), wallOnEdge(grid, place, 1)};
        texelOf({1, 1, 1}, i) = {wallOnEdge(grid, place, 2), 0, 0};
    }
    GpuGrid gpu = makeGridTexture(gl, GL_TEXTURE_3D, size, texels.data());
    gl.glBindTexture(gpu.target, 0);
    return gpu;
}

} // namespace orrery
