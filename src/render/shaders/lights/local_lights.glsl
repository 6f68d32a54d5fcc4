// Laid out by LightTiles.
uniform sampler2D lightData;
uniform usampler2D lightTileLists;

int orreryLightTileEntry(int index) {
    return int(texelFetch(lightTileLists, texelOf(index), 0).r);
}

vec4 orreryLightTexel(int index) {
    return texelFetch(lightData, texelOf(index), 0);
}

#ifdef ORRERY_LOCAL_SHADOWS
#include "atlas/light_shadow.glsl"
#endif

// From the point and spot lights that reach the pixel's tile.
vec3 orreryLocalLights(Surface surface, vec3 toEye, vec2 pixel) {
    vec3 sum = vec3(0.0);
    ivec2 tile = min(ivec2(pixel * viewport.xy * vec2(32.0, 18.0)), ivec2(31, 17));
    int end = orreryLightTileEntry(tile.y * 32 + tile.x + 1);
    for (int i = orreryLightTileEntry(tile.y * 32 + tile.x); i < end; ++i) {
        int light = orreryLightTileEntry(i);
        vec4 place = orreryLightTexel(light);
        vec3 toLight = place.xyz - surface.position;
        float squared = max(dot(toLight, toLight), 1e-8);
        float window = 1.0 - squared * squared * place.w * place.w;
        if (window <= 0.0) continue;

        vec4 color = orreryLightTexel(light + 1);
        vec4 cone = orreryLightTexel(light + 2);
        toLight *= inversesqrt(squared);
        float within = smoothstep(0.0, 1.0, cone.w - dot(toLight, cone.xyz));
#ifdef PLAIN
        vec3 given = surface.color.rgb * max(dot(surface.normal, toLight), 0.0);
#else
        vec3 given = evaluateSurfaceBrdf(surface, toEye, toLight);
#endif
#ifdef ORRERY_LOCAL_SHADOWS
        if (place.w < 0.0 && given * within != vec3(0.0) && orreryShadowNormal != vec3(0.0))
            within *= orreryLightShadow(light + 3, surface.position - place.xyz, orreryShadowNormal);
#endif
        sum += given * color.rgb * (within * window * window / (1.0 + squared * color.w));
    }
    return sum;
}
