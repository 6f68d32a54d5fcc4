#ifdef LIGHTS
#include "lights/local_lights.glsl"
#endif

// From the sun and the point and spot lights. `pixel` is gl_FragCoord.xy.
vec3 directLight(Surface surface, float sunlight, vec2 pixel) {
    vec3 toEye = toEyeFrom(surface.position);
    vec3 sum = evaluateSurfaceBrdf(surface, toEye, toSun.xyz) * sunColor.rgb * sunlight;
#ifdef LIGHTS
    sum += orreryLocalLights(surface, toEye, pixel);
#endif
    return sum;
}
