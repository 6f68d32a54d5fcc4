#pragma once

#include <orrery/assets/float_image.hpp>
#include <orrery/core/function_ref.hpp>

#include <array>

namespace orrery {

/// An environment cube map. It is the background, the source of ambient light, and what shiny surfaces reflect.
struct Sky {
    /// Square, and in OpenGL's order and orientation for a cube map. `directionOf` says where a texel points.
    std::array<Image, 6> faces{};

    /// The same faces in floats, for a high dynamic range (HDR) sky. Where they are not empty they are what is drawn,
    /// and `faces` is only a preview.
    std::array<FloatImage, 6> radiance{};

    bool isHdr() const { return !radiance[0].pixels().empty(); }

    /// The light of the texel in a direction, of any length but 0.
    Color radianceAlong(Vec3 direction) const;

    /// `at` goes from (0, 0) at the face's top left to (1, 1).
    static Vec3 directionOf(std::size_t face, Vec2 at);

    /// In 8 bits, so light stops at 1.
    static Sky of(int side, FunctionRef<Color(Vec3 direction)> color);

    /// As `of`, with no limit to the light.
    static Sky ofRadiance(int side, FunctionRef<Color(Vec3 direction)> light);

    /// The same light from every direction.
    static Sky even(Color light);

    /// A sky box, from pictures as they look from inside: right (+x), left, top, bottom, back (+z) and front. The top
    /// and the bottom each join the front.
    static Sky box(const std::array<Image, 6>& pictures);

    /// A sky sphere, from an equirectangular picture whose middle is the front.
    static Sky sphere(const Image& panorama);
    static Sky sphere(const FloatImage& panorama);

    struct Daylight {
        Color zenith = rgb(0x2f6fc8);
        Color horizon = rgb(0xcfe2f2);
        Color ground = rgb(0x6f7680);
        Vec3 toSun{0.5f, 0.8f, 0.35f};
        Color glow = rgb(0xfff0d0); ///< around the sun, and on the clouds
        float clouds = 0.45f;       ///< the fraction of the sky that they cover
        std::uint64_t seed = 0;
        int side = 384;
    };
    static Sky daylight(const Daylight& day);

    /// An HDR sky from the physics of air: blue at noon, and red at dusk. At noon, a white surface that faces the sun
    /// shows about 2.
    struct Atmosphere {
        Vec3 toSun{0.5f, 0.8f, 0.35f};
        float haze = 1;               ///< the amount of dust and mist: 0 is mountain air, and 5 a hot city
        float clouds = 0.4f;          ///< about the fraction of the sky that they cover
        Color ground = rgb(0x77726a); ///< its albedo

        /// Whether the sun's disc is in the sky. Leave it out where the frame has a `Sun`, which casts shadows.
        bool sun = true;

        std::uint64_t seed = 0;
        int side = 384;

        /// The colour of a `Sun` that stands for the disc.
        Color sunlight() const;
    };
    static Sky atmosphere(const Atmosphere& air);

    struct Nebula {
        Color first = rgb(0x5a2a9c);
        Color second = rgb(0x146c9c);
        int stars = 6000;
        std::uint64_t seed = 0;
        int side = 512;
    };
    static Sky nebula(const Nebula& night);
};

/// Reads the .sky file that packing makes of an HDR panorama. `name` is used in error messages.
Result<Sky> decodePackedSky(ByteSpan bytes, std::string_view name);

} // namespace orrery
