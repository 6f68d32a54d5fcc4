#pragma once

#include <orrery/assets/image.hpp>

namespace orrery {

/// The usual controls of a grade, which apply in this order. The defaults change nothing.
struct ColorControls {
    float temperature = 0; ///< from -1, which is bluer, to 1, which is more orange
    float tint = 0;        ///< from -1, which is greener, to 1, which is more magenta
    float contrast = 1;    ///< the slope at middle grey; black and white stay as they are
    float saturation = 1;  ///< 0 is grey
    Vec3 lift{0};          ///< what black becomes, in sRGB values
    Vec3 gain{1};          ///< what white becomes
    Vec3 gamma{1};         ///< above 1 brightens what lies between
};

/// A lookup table (LUT) for colour grading, from sRGB values between 0 and 1 to others. A colour goes through `curves`
/// and then through `cube`. Either may be empty, and the default table changes nothing.
struct ColorTable {
    static constexpr int maxCubeSide = 129;
    static constexpr int maxCurveEntries = 65536;

    /// Entries at even steps from one input to another, on each channel. An input beyond those is clamped.
    struct Lattice {
        std::vector<Vec3> entries{};
        Vec3 domainMin{0};
        Vec3 domainMax{1};
    };

    Lattice curves{}; ///< a 1D table for each channel
    Lattice cube{};   ///< a 3D table, in which red changes fastest and blue slowest

    /// Samples a function, which takes and gives linear colours. `side` is from 2 to `maxCubeSide`.
    static ColorTable of(FunctionRef<Color(Color)> grade, int side = 33);
    static ColorTable of(const ColorControls& controls);

    /// Reads an image of square slices, one for each step of blue: in a row (256x16), a column, or a square (512x512).
    /// Red grows to the right in each. Green grows downwards, or upwards where the image shows that it does.
    static Result<ColorTable> fromStrip(const Image& image, std::string_view name);

    /// Its slices in a row. Paste that of `ColorTable{}` into a screenshot, grade both, and cut it out again.
    Image toStrip(int side = 32) const;

    /// The entries along each edge of `cube`; 0 where they are too few to make one.
    int cubeSide() const;

    /// What `curves` alone make of sRGB values, and what the whole table does, by linear interpolation.
    Vec3 applyCurves(Vec3 encoded) const;
    Vec3 apply(Vec3 encoded) const;
};

/// Reads a .cube file, in Adobe's form or DaVinci Resolve's. `name` is used in error messages.
Result<ColorTable> decodeColorTable(ByteSpan bytes, std::string_view name);

} // namespace orrery
