// Small scenes whose light can be worked out by hand.
#pragma once

#include <support/checks.hpp>

#include <orrery/assets/mesh_builder.hpp>
#include <orrery/import/lighting.hpp>

namespace orrery::test {

inline Material lambertian(Color albedo, Color emissive = black) {
    return {.color = albedo, .emissive = emissive, .specular = 0};
}

/// Lit by an even sky alone.
inline LightingScene underSky(const Model& model, float radiance) {
    return {.instances = {{&model}},
            .sun = {.color = black},
            .sky = {.above = white * radiance, .below = white * radiance}};
}

/// A closed box of six slabs, whose inside has this size.
inline Mesh hollowBox(Vec3 size, float thickness) {
    MeshBuilder builder;
    for (int side = 0; side < 6; ++side) {
        Vec3 slab = size + 2 * thickness;
        Vec3 middle{0};
        slab[side / 2] = thickness;
        middle[side / 2] = (size[side / 2] + thickness) * (side % 2 == 0 ? 0.5f : -0.5f);
        builder.at(middle).box(slab);
    }
    return builder.mesh();
}

inline Mesh groundOfSide(float side) {
    return MeshBuilder{}.at({}, exact::angleAxis(-pi / 2, right)).quad({side, side}).mesh();
}

/// What a white surface shows at the probe that is nearest to a point. The normal is one of the six axes.
inline Color bakedAt(const IrradianceGrid& grid, Vec3 point, Vec3 normal) {
    const IrradianceProbe& probe = grid.probes[grid.indexOf(glm::round((point - grid.origin) / grid.spacing))];
    EXPECT_TRUE(probe.valid);
    std::size_t texel = 0;
    while (Vec3{IrradianceProbe::normalOf(texel)} != normal * 3.f) ++texel;
    return probe.lightAt(texel);
}

/// The fewest probes, 27, of which the middle one is at the point.
inline LightingSettings probeAt(Vec3 point, int bounces, int samples = 1024) {
    return {.spacing = 0.01f, .bounces = bounces, .samples = samples, .bounds = Box::around(point, Vec3{0.01f})};
}

} // namespace orrery::test
