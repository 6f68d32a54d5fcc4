#include "sky/block.glsl"

vec3 orrerySkyDirection(vec2 at) {
    return normalize(vec3((at * 2.0 - 1.0) / viewport.zw, -1.0)) * mat3(worldToView);
}

#ifdef PROBE
// A probe's texel covers several of the sky's, and must neither miss a sun nor count it twice.
vec3 orreryBackgroundAt(vec2 at) {
    const float maxLight = 30000.0; // within a half float
    float level = max(floor(log2(orrerySkyGain.w * viewport.x)), 0.0);
#ifdef PLAIN
    return min(orrerySkyTexel(orrerySkyDirection(at), level), maxLight);
#else
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i)
        sum += orrerySkyTexel(orrerySkyDirection(at + (vec2(i & 1, i >> 1) - 0.5) * 0.5 * viewport.xy), level);
    return min(sum / 4.0, maxLight);
#endif
}
#else
vec3 orreryBackgroundAt(vec2 at) {
    const float maxLight = 1000.0; // as for a surface, so that a sun does not flood the bloom
    return min(orrerySkyTexel(orrerySkyDirection(at), 0.0), maxLight);
}
#endif

// The sky and the sun's disc at a place in the picture, which may be beyond its edge.
vec3 orrerySkyAt(vec2 at) {
    vec3 light = orreryBackgroundAt(at);
    float fromSun = (1.0 - dot(orrerySkyDirection(at), toSun.xyz)) / max(1.0 - toSun.w, 1e-9);
    if (toSun.w < 1.0) light += sunColor.rgb * 12.0 * (1.0 - smoothstep(0.7, 1.0, fromSun));
    return light;
}
