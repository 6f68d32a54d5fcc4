#pragma once

#include <support/checks.hpp>

#include <orrery/assets/mesh_builder.hpp>
#include <orrery/platform/platform.hpp>
#include <orrery/render/renderer.hpp>

namespace orrery::test {

/// A renderer on each flavour of GL, with a black background and no ambient light. The camera is orthographic: ten
/// pixels are a unit, and the origin is in the middle of 160 by 120.
class Studio : public testing::TestWithParam<GlFlavor> {
protected:
    static constexpr Int2 size{160, 120};

    Studio();

    void makeRenderer(const RenderOptions& options);
    void begin(float blend = 1);

    /// Fails the test on any GL error.
    Image shoot();

    static Pixel at(const Image& image, float x, float y);

    /// Of the pixels that are not black.
    static Rect litArea(const Image& image);

    /// Whether the pixel shows this light, within `steps` of 255.
    static testing::AssertionResult shows(Pixel pixel, Color light, int steps = 1);

    std::unique_ptr<Platform> platform = must(openHeadless(size, GetParam()));
    Assets assets;
    std::unique_ptr<Renderer> renderer;
    Frame frame;
};

inline std::string flavorName(const testing::TestParamInfo<GlFlavor>& info) {
    return info.param == GlFlavor::any ? "Es" : "Desktop";
}

} // namespace orrery::test
