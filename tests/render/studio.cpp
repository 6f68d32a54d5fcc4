#include "studio.hpp"

namespace orrery::test {

Studio::Studio() {
    assets.materials.add("flat", {.unlit = true});
    assets.materials.add("matte", {.color = {0.5f, 0.5f, 0.5f}, .specular = 0});
    makeRenderer({.samples = 1});
    begin();
}

void Studio::makeRenderer(const RenderOptions& options) {
    renderer.reset();
    renderer = std::make_unique<Renderer>(
        must(Renderer::create([&](const char* name) { return platform->glFunction(name); }, assets, options)));
}

void Studio::begin(float blend) {
    frame.begin(size, blend);
    frame.camera(Camera::showing({{-8, -6}, {8, 6}}));
    frame.background({black, black});
    frame.light(Ambient{black, black});
}

Image Studio::shoot() {
    must(renderer->render(frame));
    Image image = renderer->readPicture();
    EXPECT_EQ(reinterpret_cast<unsigned (*)()>(platform->glFunction("glGetError"))(), 0);
    return image;
}

Pixel Studio::at(const Image& image, float x, float y) {
    return image.at(static_cast<int>(80 + x * 10), static_cast<int>(60 - y * 10));
}

Rect Studio::litArea(const Image& image) {
    Box box;
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            if (image.at(x, y) != Pixel{}) box.include({x, y, 0});
        }
    }
    return box.empty() ? Rect{} : Rect{box.min, box.max + 1.f};
}

testing::AssertionResult Studio::shows(Pixel pixel, Color light, int steps) {
    const Pixel wanted = Pixel::of(light);
    const Vec3 actual{pixel.r, pixel.g, pixel.b};
    const Vec3 expected{wanted.r, wanted.g, wanted.b};
    if (largest(glm::abs(actual - expected)) <= static_cast<float>(steps)) return testing::AssertionSuccess();
    return near(actual, expected, 0);
}

} // namespace orrery::test
