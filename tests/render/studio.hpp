#pragma once

#include <support/checks.hpp>

#include <orrery/assets/mesh_builder.hpp>
#include <orrery/platform/platform.hpp>
#include <orrery/render/renderer.hpp>

namespace orrery::test {

enum class Variant : std::uint8_t { es, desktop, noFloats, deferred };

inline constexpr Color red{1, 0, 0};
inline constexpr Color green{0, 1, 0};
inline constexpr Color blue{0, 0, 1};
inline constexpr Color magenta{1, 0, 1};
inline constexpr Transform wall{.scale = Vec3{8}};

/// A renderer of each variant, with a black background, no ambient light and no tone mapping. The camera is
/// orthographic: ten pixels are a unit, and the origin is in the middle of 160 by 120.
class Studio : public testing::TestWithParam<Variant> {
protected:
    static constexpr Int2 size{160, 120};

    Studio();

    /// The variant has the last word on floats, and on the pipeline unless `asGiven`.
    void makeRenderer(RenderOptions options = {.samples = 1}, bool asGiven = false);
    void loseContext();
    void begin(float blend = 1);

    /// Fails the test on any GL error.
    Image shoot();

    static Pixel at(const Image& image, float x, float y);

    /// Of the pixels that are not black.
    static Rect litArea(const Image& image);

    static testing::AssertionResult covers(const Image& image, Rect pixels, float tolerance = 0);

    /// The middle of the pixels that are mostly of this colour's hue; NaN where there are none.
    static Vec2 middleOf(const Image& image, Color hue);

    /// The sum over all pixels.
    static Vec3 totalLight(const Image& image);

    /// Whether the pixel shows this light, within `steps` of 255, and one more where light passes through 8 bits.
    static testing::AssertionResult shows(Pixel pixel, Color light, int steps = 1);

    std::unique_ptr<Platform> platform =
        must(openHeadless(size, GetParam() == Variant::desktop ? GlFlavor::desktop : GlFlavor::any));
    Assets assets;
    std::unique_ptr<Renderer> renderer;
    RenderTools tools;
    Frame frame;
};

#define ORRERY_ON_EVERY_VARIANT(Suite)                                                                                 \
    INSTANTIATE_TEST_SUITE_P(Render, Suite,                                                                            \
                             testing::Values(Variant::es, Variant::desktop, Variant::noFloats, Variant::deferred),     \
                             variantName)

inline std::string variantName(const testing::TestParamInfo<Variant>& info) {
    return std::array{"Es", "Desktop", "NoFloats", "Deferred"}[static_cast<std::size_t>(info.param)];
}

/// A square image, from a function of the texel's column and row.
template <class Function> Image painted(int side, Function colorAt) {
    Image image{{side, side}};
    for (int i = 0; i < side * side; ++i) image.at(i % side, i / side) = Pixel::of(colorAt(i % side, i / side));
    return image;
}

} // namespace orrery::test
