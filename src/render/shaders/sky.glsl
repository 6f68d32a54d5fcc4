#include "screen.glsl"
#ifdef FRAGMENT

uniform samplerCube skyCube;

void main() {
#ifdef SKY
    vec3 direction = normalize(vec3((uv * 2.0 - 1.0) / viewport.zw, -1.0)) * mat3(worldToView);
    vec3 light = textureLod(skyCube, direction, 0.0).rgb * skyBrightness;
    float fromSun = (1.0 - dot(direction, toSun.xyz)) / max(1.0 - toSun.w, 1e-9);
    if (toSun.w < 1.0) light += sunColor.rgb * 12.0 * (1.0 - smoothstep(0.7, 1.0, fromSun));
#else
    vec3 light = mix(backgroundBottom.rgb, backgroundTop.rgb, uv.y);
#endif
    fragment = vec4(light * lightScale, 1.0);
}

#endif
