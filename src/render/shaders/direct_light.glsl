// Laid out by LightTiles.
uniform sampler2D lightData;
uniform usampler2D lightTileLists;

int lightTileEntry(int index) {
    return int(texelFetch(lightTileLists, texelOf(index), 0).r);
}

// From the sun and the point and spot lights. `pixel` is gl_FragCoord.xy.
vec3 directLight(Surface surface, float sunlight, vec2 pixel) {
    vec3 toEye = toEyeFrom(surface.position);
    vec3 sum = evaluateSurfaceBrdf(surface, toEye, toSun.xyz) * sunColor.rgb * sunlight;
#ifdef LIGHTS
    ivec2 tile = min(ivec2(pixel * viewport.xy * vec2(32.0, 18.0)), ivec2(31, 17));
    int end = lightTileEntry(tile.y * 32 + tile.x + 1);
    for (int i = lightTileEntry(tile.y * 32 + tile.x); i < end; ++i) {
        int light = lightTileEntry(i);
        vec4 place = texelFetch(lightData, texelOf(light), 0);
        vec3 toLight = place.xyz - surface.position;
        float squared = max(dot(toLight, toLight), 1e-8);
        float window = 1.0 - squared * squared * place.w * place.w;
        if (window <= 0.0) continue;

        vec4 color = texelFetch(lightData, texelOf(light + 1), 0);
        vec4 cone = texelFetch(lightData, texelOf(light + 2), 0);
        toLight *= inversesqrt(squared);
        float within = smoothstep(0.0, 1.0, cone.w - dot(toLight, cone.xyz));
#ifdef PLAIN
        vec3 given = surface.color.rgb * max(dot(surface.normal, toLight), 0.0);
#else
        vec3 given = evaluateSurfaceBrdf(surface, toEye, toLight);
#endif
        sum += given * color.rgb * (within * window * window / (1.0 + squared * color.w));
    }
#endif
    return sum;
}
