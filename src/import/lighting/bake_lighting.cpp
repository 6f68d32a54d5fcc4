// Places the probes, gathers their light, and denoises it. Each probe has its own random numbers and is written by one
// task, so the result does not depend on the threads.
#include <orrery/import/lighting.hpp>

#include "path_tracer.hpp"
#include "probe_placement.hpp"

#include <orrery/core/workers.hpp>

namespace orrery {
namespace {

bool isFiniteVector(Vec3 vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

bool isLightColor(Color color) {
    return isFiniteVector(lighting::rgbOf(color)) && largest(-lighting::rgbOf(color)) <= 0;
}

Result<> checkLamp(const BakedLamp& lamp) {
    if (!isFiniteVector(lamp.position)) return fail("position is not finite");
    if (!isFiniteVector(lamp.direction) || lamp.direction == Vec3{0})
        return fail("direction must be finite, and not 0");
    if (!isLightColor(lamp.color)) return fail("color must be finite, and not negative");
    if (!(lamp.range > 0) || !std::isfinite(lamp.range + lamp.halfDistance)) return fail("range must be above 0");
    if (!std::isfinite(lamp.innerDegrees + lamp.outerDegrees)) return fail("angles are not finite");
    return {};
}

Result<> checkLighting(const LightingScene& scene, const LightingSettings& settings) {
    using Limits = LightingSettings;
    if (!(settings.spacing >= 0) || !std::isfinite(settings.spacing))
        return fail("spacing must be 0 or more, not ", settings.spacing);
    if (settings.bounces < 0 || settings.bounces > Limits::maxBounces)
        return fail("bounces must be from 0 to ", Limits::maxBounces, ", not ", settings.bounces);
    if (settings.samples < Limits::minSamples || settings.samples > Limits::maxSamples)
        return fail("samples must be from ", Limits::minSamples, " to ", Limits::maxSamples, ", not ",
                    settings.samples);
    if (!settings.bounds.empty() && !isFiniteVector(settings.bounds.size())) return fail("the bounds are not finite");
    if (!isFiniteVector(scene.sun.direction)) return fail("the sun's direction is not finite");
    if (!isLightColor(scene.sun.color)) return fail("the sun's color must be finite, and not negative");
    if (!isLightColor(scene.sky.above) || !isLightColor(scene.sky.below) || !isLightColor(white * scene.sky.brightness))
        return fail("the sky's colors and brightness must be finite, and not negative");
    if (scene.sky.name && (scene.assets == nullptr || scene.assets->skies.find(scene.sky.name) == nullptr))
        return fail("the sky \"", scene.sky.name.label(), "\" is not among the scene's assets");
    if (scene.lamps.size() > IrradianceGrid::maxLamps)
        return fail(scene.lamps.size(), " lamps is over the limit of ", IrradianceGrid::maxLamps);
    for (std::size_t i = 0; i < scene.lamps.size(); ++i) {
        if (const Result<> checked = checkLamp(scene.lamps[i]); !checked)
            return fail("lamp ", i + 1, ": its ", checked.error().message);
    }
    return {};
}

} // namespace

Result<IrradianceGrid> bakeLighting(const LightingScene& scene, const LightingSettings& settings) {
    using namespace lighting;
    if (const Result<> checked = checkLighting(scene, settings); !checked) return fail(checked.error());
    const Result<RayScene> rays = RayScene::of(scene);
    if (!rays) return fail(rays.error());
    Result<IrradianceGrid> laidOut =
        layOutGrid(settings.bounds.empty() ? rays->bounds() : settings.bounds, settings.spacing);
    if (!laidOut) return laidOut;
    IrradianceGrid& grid = *laidOut;
    grid.sun = scene.sun;
    grid.lamps = scene.lamps;
    grid.sky = scene.sky;

    const LightSampler lights{scene, *rays};
    const PathTracer tracer{*rays, lights, settings};
    std::vector<ProbeEstimate> estimates(grid.probes.size());
    Workers workers{settings.threads};
    workers.run(grid.probes.size(), [&](std::size_t index, std::size_t) {
        placeProbe(grid, index, *rays);
        if (grid.probes[index].valid) estimates[index] = tracer.gather(grid.positionOf(index), index);
    });
    workers.run(grid.probes.size(), [&](std::size_t index, std::size_t) {
        if (!grid.probes[index].valid) return;
        const ProbeEstimate estimate = denoise(grid, estimates, index, *rays);
        for (std::size_t texel = 0; texel < IrradianceProbe::mapTexels; ++texel) {
            const Vec4 light = estimate.gathered[texel] + Vec4{estimate.direct[texel], 0};
            grid.probes[index].setLight(texel, {light.r, light.g, light.b, light.a});
        }
    });
    return laidOut;
}

} // namespace orrery
