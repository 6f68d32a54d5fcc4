// For a game's effect, as a lens or on the finished scene. It follows the declaration of `inputs`.
#include "sky/background.glsl"

vec3 sceneSky(vec2 at) {
#ifdef ORRERY_HAS_SKY
    if (inputs.showsSky > 0.0) return orrerySkyAt(at);
#endif
    return mix(backgroundBottom.rgb, backgroundTop.rgb, clamp(at.y, 0.0, 1.0));
}
