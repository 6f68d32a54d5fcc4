#include <orrery/assets/float_image.hpp>

#include <orrery/core/assert.hpp>

#include <algorithm>

namespace orrery {

FloatImage::FloatImage(Int2 size, Color fill) : size_(size) {
    ORRERY_ASSERT(size.x > 0 && size.y > 0, "An image is at least one pixel each way");
    pixels_.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), fill);
}

FloatImage::FloatImage(const Image& image) : size_(image.size()), pixels_(image.pixels().size()) {
    std::transform(image.pixels().begin(), image.pixels().end(), pixels_.begin(),
                   [](Pixel pixel) { return pixel.color(); });
}

FloatImage FloatImage::of(Int2 size, FunctionRef<Color(Vec2 at)> colorAt) {
    FloatImage image{size};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image.at(x, y) = colorAt((Vec2{x, y} + 0.5f) / Vec2{size});
    }
    return image;
}

std::size_t FloatImage::offset(int x, int y) const {
    ORRERY_ASSERT(x >= 0 && x < size_.x && y >= 0 && y < size_.y, "FloatImage::at: the pixel is outside the image");
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
}

Image FloatImage::toneMapped() const {
    if (pixels_.empty()) return {};
    const auto withShoulder = [](float light) {
        constexpr float knee = 0.5f;
        return light < knee ? light : 1 - (1 - knee) * (1 - knee) / (light + 1 - 2 * knee);
    };
    Image image{size_};
    std::transform(pixels_.begin(), pixels_.end(), image.pixels().begin(), [&](Color light) {
        return Pixel::of({withShoulder(light.r), withShoulder(light.g), withShoulder(light.b), light.a});
    });
    return image;
}

} // namespace orrery
