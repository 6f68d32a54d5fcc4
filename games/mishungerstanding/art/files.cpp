#include "art.hpp"

using namespace orrery;

namespace {

float arrow(Vec2 p) {
    return std::max((std::abs(p.y) * 1.1f + p.x - 0.7f) * 0.67f, (-0.15f - std::abs(p.y) * 0.45f - p.x) * 0.9f);
}

float diamond(Vec2 p) {
    p = glm::abs(p);
    return std::min(std::abs(p.x + p.y - 0.8f) * 0.7071f - 0.1f, (p.x + p.y - 0.28f) * 0.7071f);
}

float warning(Vec2 p) {
    p.x = std::abs(p.x);
    const float mark =
        std::min(glm::distance(p, {0, std::clamp(p.y, -0.08f, 0.34f)}), glm::distance(p, {0, -0.44f}) - 0.02f) - 0.11f;
    return std::max({p.x * 0.866f + p.y * 0.5f - 0.48f, -0.74f - p.y, -mark});
}

float hole(Vec2 p) {
    return std::min(std::abs(glm::length(p) - 0.55f) - 0.1f,
                    glm::distance(p, {std::clamp(p.x, -0.9f, 0.9f), 0}) - 0.09f);
}

} // namespace

art::Named<Bytes> art::files() {
    return {{"ship.glb", encodeGlb(mishungerstanding::art::ship())},
            {"engine.glb", encodeGlb(mishungerstanding::art::engine())},
            {"icons.png", encodePng(icons({arrow, diamond, warning, hole}))}};
}
