#include "studio.hpp"

namespace orrery::test {

Studio::Studio() {
    assets.materials.add("flat", {.shading = Shading::unlit});
    assets.materials.add("matte", {.color = {0.5f, 0.5f, 0.5f}, .specular = 0});
    makeRenderer();
    begin();
}

void Studio::makeRenderer(RenderOptions options, bool asGiven) {
    options.floatTargets = GetParam() != Variant::noFloats;
    options.deferred = options.deferred || (GetParam() == Variant::deferred && !asGiven);
    renderer.reset();
    renderer = std::make_unique<Renderer>(
        must(Renderer::create([&](const char* name) { return platform->glFunction(name); }, assets, options)));
}

void Studio::loseContext() {
    renderer->abandon();
    must(platform->replaceContext());
    makeRenderer();
}

void Studio::begin(float blend) {
    frame.begin(size, blend);
    frame.camera(Camera::showing({{-8, -6}, {8, 6}}));
    frame.background({black, black});
    frame.light(Ambient{black, black});
    frame.exposure({.toneMapping = false});
}

Image Studio::shoot() {
    must(renderer->render(frame, tools));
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

testing::AssertionResult Studio::covers(const Image& image, Rect pixels, float tolerance) {
    const Rect area = litArea(image);
    const testing::AssertionResult corner = near({area.min, 0}, {pixels.min, 0}, tolerance);
    return corner ? near({area.max, 0}, {pixels.max, 0}, tolerance) : corner;
}

Vec2 Studio::middleOf(const Image& image, Color hue) {
    Vec3 sum{0};
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            const Pixel pixel = image.at(x, y);
            if (glm::distance(Vec3{pixel.r, pixel.g, pixel.b} / 255.f, Vec3{hue.r, hue.g, hue.b}) < 0.45f)
                sum += Vec3{Vec2{x, y} + 0.5f, 1};
        }
    }
    return Vec2{sum} / sum.z;
}

Vec3 Studio::totalLight(const Image& image) {
    Vec3 sum{0};
    for (int i = 0; i < image.size().x * image.size().y; ++i) {
        const Color light = image.at(i % image.size().x, i / image.size().x).color();
        sum += Vec3{light.r, light.g, light.b};
    }
    return sum;
}

testing::AssertionResult Studio::shows(Pixel pixel, Color light, int steps) {
    if (GetParam() == Variant::noFloats || GetParam() == Variant::deferred) ++steps;
    const Pixel wanted = Pixel::of(light);
    const Vec3 actual{pixel.r, pixel.g, pixel.b};
    const Vec3 expected{wanted.r, wanted.g, wanted.b};
    if (largest(glm::abs(actual - expected)) <= static_cast<float>(steps)) return testing::AssertionSuccess();
    return near(actual, expected, 0);
}

} // namespace orrery::test
