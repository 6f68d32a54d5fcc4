#pragma once

#include <orrery/assets/image.hpp>

namespace orrery {

/// A high dynamic range (HDR) image: linear light in floats, stored in rows from top to bottom.
class FloatImage {
public:
    static constexpr int maxSide = Image::maxSide;

    FloatImage() = default;
    explicit FloatImage(Int2 size, Color fill = black);

    /// The light that an 8-bit image stands for.
    explicit FloatImage(const Image& image);

    /// `colorAt` is given the middle of each pixel, where (0, 0) is the top left corner and (1, 1) the bottom right.
    static FloatImage of(Int2 size, FunctionRef<Color(Vec2 at)> colorAt);

    Int2 size() const { return size_; }
    Color& at(int x, int y) { return pixels_[offset(x, y)]; }
    Color at(int x, int y) const { return pixels_[offset(x, y)]; }
    std::span<Color> pixels() { return pixels_; }
    std::span<const Color> pixels() const { return pixels_; }

    /// In 8 bits. Light up to 0.5 is unchanged, and brighter light rolls off to white.
    Image toneMapped() const;

    bool operator==(const FloatImage&) const = default;

private:
    std::size_t offset(int x, int y) const;

    Int2 size_{0};
    std::vector<Color> pixels_;
};

/// Reads a Radiance .hdr file. `name` is used in error messages. For OpenEXR, see `importFloatImage`.
Result<FloatImage> decodeHdr(ByteSpan bytes, std::string_view name);

} // namespace orrery
