// The backdrop, which is one unit across or away. Its light is painted on.
#include "art.hpp"

#include <orrery/assets/noise.hpp>

namespace tisado::art {

using namespace orrery;

namespace {

constexpr Material unlit{.shading = Shading::unlit};

Model planet() {
    const Vec3 toSun = glm::normalize(Vec3{-0.75f, 0.55f, 0.5f});
    Mesh globe = MeshBuilder{}
                     .sheet({40, 56},
                            [](float u, float v) {
                                const Vec2 round = exact::onCircle(2 * pi * u);
                                const Vec2 high = exact::onCircle(pi * (v - 0.5f));
                                return Vec3{round.y * high.x, high.y, round.x * high.x};
                            })
                     .mesh();
    for (Vertex& vertex : globe.vertices) {
        const float band = glm::smoothstep(0.25f, 0.75f, noise(vertex.position * Vec3{0.9f, 7, 0.9f}, 2, 5));
        vertex.color = mix({0.45f, 0.36f, 0.42f}, white, band) *
                       (0.015f + 0.9f * glm::smoothstep(-0.15f, 0.95f, glm::dot(vertex.normal, toSun)));
    }

    Mesh rings = MeshBuilder{}
                     .sheet({80, 16},
                            [](float u, float v) {
                                const Vec2 round = exact::onCircle(2 * pi * u);
                                return Vec3{round.y, 0, round.x} * (2.2f - 0.9f * v);
                            })
                     .mesh();
    for (Vertex& vertex : rings.vertices) {
        const float edges = std::min(std::min(vertex.uv.y, 1 - vertex.uv.y) * 16, 1.f);
        const float lit = glm::dot(vertex.position, toSun) > 0
                              ? 1
                              : glm::smoothstep(0.8f, 1.2f, glm::length(glm::cross(vertex.position, toSun)));
        vertex.color = (white * (0.08f + 0.92f * lit))
                           .faded(edges * 0.6f * glm::smoothstep(0.2f, 0.7f, noise({vertex.uv.y * 9, 0, 0}, 2, 3)));
    }

    Model model;
    model.addPart({.name = "globe"}, {{globe, unlit}});
    model.addPart({.name = "rings"}, {{rings, {.shading = Shading::unlit, .twoSided = true, .blend = Blend::alpha}}});
    return model;
}

} // namespace

Named<Model> space() {
    return {{"planet", planet()}};
}

} // namespace tisado::art
