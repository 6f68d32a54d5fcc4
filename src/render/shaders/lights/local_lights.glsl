// Laid out by LightTiles.
uniform sampler2D lightData;
uniform usampler2D lightTileLists;

int orreryLightTileEntry(int index) {
    return int(texelFetch(lightTileLists, texelOf(index), 0).r);
}

vec4 orreryLightTexel(int index) {
    return texelFetch(lightData, texelOf(index), 0);
}

// What one light sends to the eye where nothing is in its way. `place` is its first texel.
vec3 orreryLocalLight(Surface surface, vec3 toEye, int light, vec4 place) {
    vec3 toLight = place.xyz - surface.position;
    float squared = max(dot(toLight, toLight), 1e-8);
    float window = 1.0 - squared * squared * place.w * place.w;
    if (window <= 0.0) return vec3(0.0);

    vec4 color = orreryLightTexel(light + 1);
    vec4 cone = orreryLightTexel(light + 2);
    toLight *= inversesqrt(squared);
    float within = smoothstep(0.0, 1.0, cone.w - dot(toLight, cone.xyz));
#ifdef PLAIN
    vec3 given = surface.color.rgb * max(dot(surface.normal, toLight), 0.0);
#else
    vec3 given = evaluateSurfaceBrdf(surface, toEye, toLight);
#endif
    return given * color.rgb * (within * window * window / (1.0 + squared * color.w));
}

#ifdef ORRERY_LOCAL_SHADOWS
#include "atlas/light_shadow.glsl"
#endif

// From the point and spot lights that reach the pixel's tile. Those with shadows come first, in a loop of their own: a
// software rasteriser runs both sides of a branch, so one loop would filter a shadow for every light.
vec3 orreryLocalLights(Surface surface, vec3 toEye, vec2 pixel) {
    ivec2 tile = min(ivec2(pixel * viewport.xy * vec2(32.0, 18.0)), ivec2(31, 17));
    int list = 2 * (tile.y * 32 + tile.x);
    int i = orreryLightTileEntry(list);
    vec3 sum = vec3(0.0);
#ifdef ORRERY_LOCAL_SHADOWS
    int firstPlain = orreryLightTileEntry(list + 1);
    if (i < firstPlain && orreryShadowNormal != vec3(0.0)) {
        do {
            int light = orreryLightTileEntry(i);
            vec4 place = orreryLightTexel(light);
            vec3 given = orreryLocalLight(surface, toEye, light, place);
            if (given != vec3(0.0)) sum += given * orreryLightShadow(light + 3, surface.position - place.xyz, orreryShadowNormal);
        } while (++i < firstPlain);
    }
#endif
    for (int end = orreryLightTileEntry(list + 2); i < end; ++i) {
        int light = orreryLightTileEntry(i);
        sum += orreryLocalLight(surface, toEye, light, orreryLightTexel(light));
    }
    return sum;
}
