#include <orrery/assets/image.hpp>

#include "../libraries/stb_image.hpp"
#include "orientation.hpp"

#include <orrery/core/assert.hpp>

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstring>
#include <memory>

namespace orrery {

static_assert(sizeof(Pixel) == 4, "stb and GL take pixels as four bytes");

namespace {

std::uint8_t byteOf(float value) {
    return static_cast<std::uint8_t>(value > 0 ? std::round(std::min(value, 1.f) * 255) : 0);
}

/// Computes `byteOf(linearToSrgb(light))` with a lookup table. A step of the table is narrower than the range of any
/// output byte, so most values need no call of `pow`.
class SrgbBytes {
public:
    SrgbBytes() {
        for (std::size_t i = 0; i < bytes_.size(); ++i) bytes_[i] = byteOf(linearToSrgb(static_cast<float>(i) / steps));
    }

    std::uint8_t operator()(float light) const {
        const auto step = static_cast<std::size_t>(light > 0 ? std::min(light, 1.f) * steps : 0);
        return bytes_[step] == bytes_[step + 1] ? bytes_[step] : byteOf(linearToSrgb(light));
    }

private:
    static constexpr std::size_t steps = 16384;
    std::array<std::uint8_t, steps + 2> bytes_{};
};

/// Returns 0 for a file that is not a PNG.
Int2 statedSizeOfPng(ByteSpan bytes) {
    Int2 size{0};
    if (bytes.size() < 24 || asText(bytes).substr(12, 4) != "IHDR") return size;
    for (int i = 0; i < 8; ++i) size[i / 4] = size[i / 4] << 8 | bytes[16 + static_cast<std::size_t>(i)];
    return size;
}

/// stb_image honours a TGA file's vertical flip, but not its horizontal one. Of the formats that it reads, only TGA has
/// a second byte of 0 or 1.
bool isTgaFromRight(ByteSpan bytes) {
    constexpr std::size_t descriptorAt = 17;
    return bytes.size() > descriptorAt && bytes[1] <= 1 && (bytes[descriptorAt] & 0x10) != 0;
}

} // namespace

Color Pixel::color() const {
    static const auto linear = [] {
        std::array<float, 256> steps{};
        for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = srgbToLinear(static_cast<float>(i) / 255);
        return steps;
    }();
    return {linear[r], linear[g], linear[b], static_cast<float>(a) / 255};
}

Pixel Pixel::of(Color color) {
    static const SrgbBytes encoded;
    return {encoded(color.r), encoded(color.g), encoded(color.b), byteOf(color.a)};
}

Image::Image(Int2 size, Pixel fill) : size_(size) {
    ORRERY_ASSERT(size.x > 0 && size.y > 0, "An image is at least one pixel each way");
    pixels_.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), fill);
}

Image Image::of(Int2 size, FunctionRef<Color(Vec2 at)> colorAt) {
    Image image{size};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image.at(x, y) = Pixel::of(colorAt((Vec2{x, y} + 0.5f) / Vec2{size}));
    }
    return image;
}

std::size_t Image::offset(int x, int y) const {
    ORRERY_ASSERT(x >= 0 && x < size_.x && y >= 0 && y < size_.y, "Image::at: the pixel is outside the image");
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
}

Image Image::halved() const {
    Image half{glm::max(size_ / 2, 1)};
    for (int y = 0; y < half.size_.y; ++y) {
        for (int x = 0; x < half.size_.x; ++x) {
            glm::ivec4 sum{2};
            glm::ivec4 weighted{0};
            for (const Int2 step : {Int2{0, 0}, Int2{1, 0}, Int2{0, 1}, Int2{1, 1}}) {
                const Int2 from = glm::min(Int2{x, y} * 2 + step, size_ - 1);
                const Pixel pixel = at(from.x, from.y);
                sum += glm::ivec4{pixel.r, pixel.g, pixel.b, pixel.a};
                weighted += glm::ivec4{pixel.r, pixel.g, pixel.b, 1} * int{pixel.a};
            }
            const glm::ivec4 mean = weighted.a > 0 ? (weighted + weighted.a / 2) / weighted.a : sum / 4;
            const glm::u8vec4 bytes{mean.r, mean.g, mean.b, sum.a / 4};
            half.at(x, y) = {bytes.r, bytes.g, bytes.b, bytes.a};
        }
    }
    return half;
}

Result<Image> decodeStoredImage(ByteSpan bytes, std::string_view name) {
    if (asText(bytes).starts_with("RIFF") && asText(bytes).find("WEBP") == 8)
        return fail(name, ": WebP is decoded at pack time; run orrery pack");
    const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
    Int2 size{0};
    int channels = 0;
    if (stbi_info_from_memory(bytes.data(), length, &size.x, &size.y, &channels) == 0) {
        size = statedSizeOfPng(bytes); // stb_image reports no size for a huge image
        if (std::max(size.x, size.y) <= Image::maxSide)
            return fail(name, ": not a PNG, JPEG, TGA or BMP image, or its header is damaged");
    }
    const glm::u64vec2 sides{glm::abs(glm::i64vec2{size})}; // a BMP file's rows may go either way
    if (sides.x > Image::maxSide || sides.y > Image::maxSide) {
        return fail(name, ": ", size.x, "x", size.y, " pixels is over the limit of ", Image::maxSide, " a side");
    }
    // stb_image invents the pixels that a truncated file lacks. None of these formats compresses better than this
    // ratio, so a smaller file must be truncated.
    const std::uint64_t mostPixelsInByte = asText(bytes).starts_with("\x89PNG") ? 8256 : 1024;
    if (sides.x * sides.y > bytes.size() * mostPixelsInByte) return fail(name, ": the file is cut short");

    // The limit is twice the file, or twice its rows at 8 bytes per pixel, since stb_image doubles its buffers.
    limitStbGrowth(2 * std::max(bytes.size(), static_cast<std::size_t>((sides.x + 8) * (sides.y + 8) * 8)) + 65536);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(bytes.data(), length, &size.x, &size.y, &channels, 4), stbi_image_free};
    if (!pixels) {
        const char* reason = stbMetItsLimit() ? "it holds more data than its size" : stbi_failure_reason();
        return fail(name, ": the image is damaged (", reason != nullptr ? reason : "its data is corrupt", ")");
    }
    if (size.x == 0 || size.y == 0) return fail(name, ": the image has no pixels");
    Image image{size};
    std::memcpy(static_cast<void*>(image.pixels().data()), pixels.get(), image.pixels().size_bytes());
    constexpr int mirrored = 2;
    return upright(std::move(image), isTgaFromRight(bytes) ? mirrored : 1);
}

Result<Image> decodeImage(ByteSpan bytes, std::string_view name) {
    Result<Image> stored = decodeStoredImage(bytes, name);
    if (!stored) return stored;
    return upright(std::move(*stored), orientationOf(bytes));
}

Bytes encodePng(const Image& image) {
    Bytes bytes;
    const auto append = [](void* out, void* data, int size) {
        ByteWriter{*static_cast<Bytes*>(out)}.raw(
            {static_cast<const std::uint8_t*>(data), static_cast<std::size_t>(size)});
    };
    stbi_write_png_to_func(append, &bytes, image.size().x, image.size().y, 4, image.pixels().data(), 0);
    return bytes;
}

} // namespace orrery
