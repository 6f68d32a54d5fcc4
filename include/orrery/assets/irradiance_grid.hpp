/// Indirect light that was baked into a grid of probes (an irradiance volume). `orrery pack` makes one from a .lighting
/// file, `bakeLighting` makes one from models, and `Frame::bakedLight` uses it. docs/indirect-light.md is the guide.
#pragma once

#include <orrery/core/bounds.hpp>
#include <orrery/core/bytes.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/id.hpp>
#include <orrery/core/result.hpp>

#include <array>

namespace orrery {

/// The sun of a bake. The fields and their defaults are those of `Sun`.
struct BakedSun {
    Vec3 direction{-0.5f, -0.8f, -0.35f};
    Color color{0.9f, 0.85f, 0.75f};
};

/// The light from outside, in a bake: a sky, or else an `Ambient` with the two colours.
struct BakedSky {
    Id name{}; ///< one of `Assets::skies`
    Color above{0.22f, 0.26f, 0.34f};
    Color below{0.07f, 0.07f, 0.09f};
    float brightness = 1; ///< multiplies either
};

/// A point or spot light of a bake. The fields are those of `SpotLight`, and the defaults make a `PointLight`.
struct BakedLamp {
    Vec3 position{0};
    Vec3 direction{0, -1, 0};
    Color color = white;
    float range = 10;
    float halfDistance = 0;
    float innerDegrees = 180;
    float outerDegrees = 180;
};

/// The light at one point of a grid, and how far that point can see.
struct IrradianceProbe {
    static constexpr int mapSide = 7;
    static constexpr std::size_t mapTexels = std::size_t{mapSide} * mapSide;
    static constexpr float maxDepth = 4; ///< in cells
    static constexpr std::uint8_t farDepth = 255;
    static constexpr float offsetStep = 1.f / 256; ///< in cells

    bool valid = false;                  ///< false inside a wall, where the rest means nothing
    std::array<std::int8_t, 3> offset{}; ///< how many steps it was moved from its place, to keep clear of walls

    // Octahedral maps, by the normal of a surface.
    std::array<std::uint32_t, mapTexels> light{};        ///< irradiance over pi, as OpenGL's RGB9_E5
    std::array<std::uint8_t, mapTexels> skyVisibility{}; ///< weighted by the cosine; 255 is all

    /// A cube map, with the faces +x, -x, +y, -y, +z and -z. Each texel has the distance to the nearest surface, along
    /// its face's axis. `farDepth` is `maxDepth` or more.
    std::array<std::array<std::uint8_t, mapTexels>, 6> depth{};

    /// The normal that a texel of the octahedral maps is for, in whole numbers. The outer texels lie on the map's very
    /// edge, so some share a normal.
    static glm::ivec3 normalOf(std::size_t texel);

    /// The direction of a texel of `depth`, in cells. It is 1 or -1 on the face's axis.
    static Vec3 directionOf(std::size_t face, std::size_t texel);

    /// What a white, matte surface shows here. Its alpha is how much of the sky that surface sees.
    Color lightAt(std::size_t texel) const;
    void setLight(std::size_t texel, Color color);

    bool operator==(const IrradianceProbe&) const = default;
};

struct IrradianceGrid {
    static constexpr int maxSide = 128;
    static constexpr std::size_t maxProbes = 65536;
    static constexpr std::size_t maxLamps = 1024;

    Vec3 origin{0};                        ///< the place of the first probe
    Vec3 spacing{1};                       ///< the size of a cell
    glm::ivec3 counts{0};                  ///< from 2 to `maxSide`
    std::vector<IrradianceProbe> probes{}; ///< x changes fastest, then y, then z

    /// What it was baked with, which `lightAsBaked` adds to a frame. The probes have no direct light of the first two.
    BakedSun sun{.color = black};
    std::vector<BakedLamp> lamps{};
    BakedSky sky{};

    Box bounds() const { return {origin, origin + spacing * Vec3{counts - 1}}; }
    bool contains(glm::ivec3 place) const;
    std::size_t indexOf(glm::ivec3 place) const;
    glm::ivec3 placeOf(std::size_t index) const;

    /// In the world, with the probe's offset.
    Vec3 positionOf(std::size_t index) const;
};

/// The .irradiance format, which docs/indirect-light.md specifies. `name` is used in error messages.
Result<IrradianceGrid> decodeIrradianceGrid(ByteSpan bytes, std::string_view name);
Bytes encodeIrradianceGrid(const IrradianceGrid& grid);

} // namespace orrery
