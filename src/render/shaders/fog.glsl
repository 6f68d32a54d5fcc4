#ifdef ORRERY_HEIGHT_FOG
#include "fog/height.glsl"
#endif

float fogAt(vec3 position) {
    return clamp(dot(fogPlane, vec4(position, 1.0)), 0.0, 1.0);
}

// `hides` is 0 for light that is added to what is behind it, which fog only dims.
vec3 orreryFogged(vec3 light, vec3 position, float hides) {
    light = mix(light, fogColor.rgb * hides, fogAt(position));
#ifdef ORRERY_HEIGHT_FOG // second, so that what linear fog has hidden still matches the background
    vec4 haze = orreryHeightFogAt(position);
    light = mix(light, haze.rgb * hides, haze.a);
#endif
    return light;
}
