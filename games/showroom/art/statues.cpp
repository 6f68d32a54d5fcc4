// Each stands on y = 0. The view scales it to its plinth.
#include "art.hpp"

namespace showroom::art {

using namespace orrery;

namespace {

MeshBuilder& spin(MeshBuilder& mesh, int rows, std::initializer_list<Vec2> outline) {
    return mesh.sheet({36, rows}, [&](float u, float v) {
        const Vec2 point = curve(outline, v);
        const Vec2 round = exact::onCircle(2 * pi * u);
        return Vec3{round.y * point.x, point.y, round.x * point.x};
    });
}

Model teapot() {
    MeshBuilder china;
    spin(china, 24, {{0, 0}, {1.1f, 0.02f}, {1.75f, 0.55f}, {2, 1.3f}, {1.75f, 2.1f}, {1.2f, 2.55f}});
    spin(china, 10, {{1.18f, 2.56f}, {0.85f, 2.85f}, {0.25f, 3}, {0, 3.02f}});
    china.segments(16).tube(20, forward, [](float t) {
        return Sphere{curve<Vec3>({{1.5f, 0.95f, 0}, {2.35f, 1.15f, 0}, {2.75f, 1.9f, 0}, {3.3f, 2.6f, 0}}, t),
                      curve({0.62f, 0.42f, 0.26f, 0.19f}, t)};
    });

    MeshBuilder gilt;
    gilt.segments(14).tube(28, forward, [](float t) {
        return Sphere{
            curve<Vec3>({{-1.55f, 2.05f, 0}, {-2.5f, 2.35f, 0}, {-3.15f, 1.9f, 0}, {-2.8f, 1.1f, 0}, {-1.7f, 0.7f, 0}},
                        t),
            0.17f};
    });
    gilt.at(up * 3.22f).sphere(0.28f).at({3.3f, 2.6f, 0}, turned(forward, 38)).torus(0.18f, 0.06f);
    gilt.segments(36)
        .at(up * 2.55f)
        .torus(1.2f, 0.07f)
        .at(up * 0.08f)
        .torus(1.18f, 0.09f)
        .at(up * 1.3f)
        .torus(1.99f, 0.04f);

    Model model;
    model.addPart({.name = "teapot"}, {{china.mesh(), enamel(0x1f78c8, 0.14f)}, {gilt.mesh(), metal(0xffd27a, 0.2f)}});
    return model;
}

Model knot() {
    MeshBuilder mesh;
    mesh.segments(14).at(up * 3.45f).tube(140, forward, [](float t) {
        const Vec2 once = exact::onCircle(2 * pi * t);
        const Vec2 twice = exact::onCircle(4 * pi * t);
        return Sphere{{once.y + 2 * twice.y, 2 * twice.x - once.x, exact::sin(6 * pi * t)}, 0.52f};
    });
    mesh.segments(24).at(up * 0.75f).cone(1.5f, 0.5f, 1.5f);
    return Model::of(mesh.mesh(), metal(0xf09a6a, 0.2f));
}

Model orreryStatue() {
    const Material brass = metal(0xf0c868, 0.26f);
    Model model;
    MeshBuilder stand;
    spin(stand, 16, {{1.6f, 0}, {1.3f, 0.25f}, {0.4f, 0.7f}, {0.2f, 1.6f}, {0.14f, 3.6f}});
    model.addPart({.name = "stand"},
                  {{stand.mesh(), brass}, {MeshBuilder{}.at(up * 3.9f).sphere(0.8f).mesh(), lamp(0xffb040, 3.5f)}});

    constexpr std::array<std::uint32_t, 3> colors{0xe05038, 0x30a0e8, 0x58c878};
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const auto number = static_cast<float>(i);
        const float radius = 1.6f + 0.75f * number;
        const Quat tilt = turned(up, 120 * number) * turned(right, 24 + 14 * number);
        model.addPart({.name = concat("orbit ", i + 1), .transform = {up * 3.9f, tilt}},
                      {{MeshBuilder{}.segments(40).torus(radius, 0.07f).mesh(), brass},
                       {MeshBuilder{}.segments(18).at(right * radius).sphere(0.3f + 0.07f * number).mesh(),
                        enamel(colors[i], 0.3f)}});
    }
    return model;
}

} // namespace

Named<Model> statues() {
    return {{"teapot", teapot()}, {"knot", knot()}, {"orrery", orreryStatue()}};
}

} // namespace showroom::art
