// The one copy of the lighting, for both pipelines.

struct Surface {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 emission;
    vec2 gloss; // metallic and roughness; or specular and shininess
    bool physical;
};

vec3 toEyeFrom(vec3 position) {
    return normalize(eye.xyz - position * eye.w);
}

// What goes to the eye from a light of 1.
vec3 response(Surface surface, vec3 toEye, vec3 toLight) {
    float facing = max(dot(surface.normal, toLight), 0.0);
    vec3 halfway = normalize(toLight + toEye);
    float aligned = max(dot(surface.normal, halfway), 1e-4);
    if (!surface.physical) {
        // The highlight fades out just before the side that the light cannot reach.
        return surface.color.rgb * facing + surface.gloss.x * pow(aligned, surface.gloss.y) * min(facing * 8.0, 1.0);
    }
    // glTF's appendix B, times pi: GGX, Smith's height-correlated masking, and Schlick's Fresnel.
    float alpha = max(surface.gloss.y * surface.gloss.y, 0.004);
    float alpha2 = alpha * alpha;
    float seen = max(dot(surface.normal, toEye), 1e-3);
    float spread = aligned * aligned * (alpha2 - 1.0) + 1.0;
    float masking = facing * sqrt(seen * seen * (1.0 - alpha2) + alpha2) + seen * sqrt(facing * facing * (1.0 - alpha2) + alpha2);
    float grazing = 1.0 - max(dot(toEye, halfway), 0.0);
    grazing *= grazing * grazing * grazing * grazing;
    vec3 fresnel = mix(mix(vec3(0.04), surface.color.rgb, surface.gloss.x), vec3(1.0), grazing);
    float highlight = min(alpha2 / (spread * spread) * 0.5 / masking, 60.0); // or one pixel would flash through the bloom
    return (surface.color.rgb * ((1.0 - surface.gloss.x) * 0.96 * (1.0 - grazing)) + fresnel * highlight) * facing;
}

#ifdef SHADOWED
uniform sampler2DShadow shadowMap;

float sunlightAt(vec3 position, vec3 normal) {
    // Looking up a point just off the surface stops it from shadowing itself.
    const float reach = SHADOW_TAPS >= 9 ? 1.0 : SHADOW_TAPS >= 4 ? 0.6 : 0.0;
    const int side = SHADOW_TAPS >= 9 ? 3 : SHADOW_TAPS >= 4 ? 2 : 1;
    vec3 at = (worldToShadow * vec4(position + normal * ((1.4 + reach) * shadowTexel.y), 1.0)).xyz * 0.5 + 0.5;
    float lit = 0.0;
    for (int i = 0; i < side * side; ++i) {
        vec2 offset = (vec2(i % side, i / side) * 2.0 / max(float(side - 1), 1.0) - 1.0) * reach;
        lit += textureLod(shadowMap, at + vec3(offset * shadowTexel.x, 0.0), 0.0);
    }
    vec3 fromCenter = abs(at - 0.5);
    return mix(lit / float(side * side), 1.0, smoothstep(0.46, 0.5, max(max(fromCenter.x, fromCenter.y), fromCenter.z)));
}
#else
float sunlightAt(vec3 position, vec3 normal) {
    return 1.0;
}
#endif

// Laid out by LightCells.
uniform sampler2D lightData;
uniform usampler2D lightCells;

int listed(int index) {
    return int(texelFetch(lightCells, texelOf(index), 0).r);
}

// From the sun and the lamps. `pixel` is gl_FragCoord.xy.
vec3 directLight(Surface surface, float sunlight, vec2 pixel) {
    vec3 toEye = toEyeFrom(surface.position);
    vec3 sum = response(surface, toEye, toSun.xyz) * sunColor.rgb * sunlight;
#ifdef LIGHTS
    ivec2 cell = min(ivec2(pixel * viewport.xy * vec2(32.0, 18.0)), ivec2(31, 17));
    int end = listed(cell.y * 32 + cell.x + 1);
    for (int i = listed(cell.y * 32 + cell.x); i < end; ++i) {
        int light = listed(i);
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
        vec3 given = response(surface, toEye, toLight);
#endif
        sum += given * color.rgb * (within * window * window / (1.0 + squared * color.w));
    }
#endif
    return sum;
}

// The material's part of the G-buffer.
vec4 pack(Surface surface) {
    return surface.physical ? vec4(surface.gloss, 1.0, 1.0) : vec4(sqrt(surface.gloss.x / 4.0), log2(surface.gloss.y) / 12.0, 0.0, 1.0);
}

void unpack(vec4 bits, inout Surface surface) {
    surface.physical = bits.z > 0.5;
    surface.gloss = surface.physical ? bits.xy : vec2(bits.x * bits.x * 4.0, exp2(bits.y * 12.0));
}
