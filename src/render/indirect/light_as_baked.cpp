// It is apart from baked_light.cpp, so that a game which places its own lights need not link their shadows.
#include <orrery/assets/assets.hpp>
#include <orrery/render/frame.hpp>

namespace orrery {

void lightAsBaked(Frame& frame, const Assets& assets, const BakedLight& light, float shadowDistance) {
    frame.bakedLight(light);
    const IrradianceGrid* grid = assets.irradianceGrids.find(light.grid);
    if (grid == nullptr) return;

    const BakedSky& sky = grid->sky;
    const float skyGain = sky.brightness * light.brightness;
    if (sky.name) {
        frame.sky(sky.name, skyGain);
    } else {
        frame.light(Ambient{sky.above * skyGain, sky.below * skyGain});
    }

    // The sun must not shine through a roof that is beyond the sharp shadows, so coarse ones span the level.
    const bool shines = grid->sun.color.r + grid->sun.color.g + grid->sun.color.b > 0;
    frame.light(Sun{.direction = grid->sun.direction,
                    .color = grid->sun.color * light.brightness,
                    .shadowDistance = shines ? shadowDistance : 0,
                    .farShadowDistance = shines ? glm::length(grid->bounds().size()) : 0});
    for (const BakedLamp& lamp : grid->lamps) {
        frame.light(SpotLight{lamp.position + light.position, lamp.direction, lamp.color * light.brightness, lamp.range,
                              lamp.halfDistance, lamp.innerDegrees, lamp.outerDegrees, true});
    }
}

} // namespace orrery
