#include "art.hpp"

using namespace orrery;
using namespace tisado::art;

namespace {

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

} // namespace

Named<Bytes> art::files() {
    Named<Bytes> files{{"robot.glb", encodeGlb(robot())}, {"icons.png", encodePng(icons({heart, shield, hourglass}))}};
    for (const Named<Model>& models : {things(), space()}) {
        for (const auto& [name, model] : models) files.emplace_back(name + ".glb", encodeGlb(model));
    }
    return files;
}
