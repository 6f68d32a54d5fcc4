#include "art.hpp"

using namespace orrery;
using namespace tisado::art;

namespace {

/// Of the icons, side by side in one image. Each is below 0 inside; `p` goes from -1 to 1, with y up.
float heart(Vec2 p) {
    p = Vec2{std::abs(p.x), p.y + 0.85f} / 1.5f;
    if (p.x + p.y > 1) return 1.5f * (glm::distance(p, {0.25f, 0.75f}) - 0.3536f);
    return 1.5f * (p.x - p.y) * 0.7071f;
}

float shield(Vec2 p) {
    p.x = std::abs(p.x);
    const float side = p.y > 0.2f ? p.x - 0.78f : glm::distance(p, {-0.5f, 0.2f}) - 1.28f;
    return std::max(side, p.y - 0.92f + 0.32f * p.x);
}

float hourglass(Vec2 p) {
    p = glm::abs(p);
    return std::min(std::max((p.x - 0.75f * p.y - 0.06f) * 0.8f, p.y - 0.6f),
                    std::max(std::abs(p.y - 0.8f) - 0.1f, p.x - 0.66f));
}

Image icons() {
    constexpr int side = 96;
    constexpr std::array shapes{heart, shield, hourglass};
    Image image{{side * 3, side}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side * 3; ++x) {
            const Vec2 at = ((Vec2{x % side, side - 1 - y} + 0.5f) / float{side} - 0.5f) * 2.15f;
            image.at(x, y) = Pixel::of(white.faded(
                std::clamp(0.5f - shapes[static_cast<std::size_t>(x / side)](at) * side / 2.15f, 0.f, 1.f)));
        }
    }
    return image;
}

} // namespace

Named<Bytes> art::files() {
    Named<Bytes> files{{"robot.glb", encodeGlb(robot())}, {"icons.png", encodePng(icons())}};
    for (const Named<Model>& models : {things(), space()}) {
        for (const auto& [name, model] : models) files.emplace_back(name + ".glb", encodeGlb(model));
    }
    return files;
}
