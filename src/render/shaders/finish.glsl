// Post-processing, from HDR light to the picture. With TEXEL_FOR_PIXEL the two have one size, and nothing is filtered.
#include "screen.glsl"
#ifdef FRAGMENT

struct OrreryInputs {
    float exposureGain;
    float toneMapped;
    float bloomStrength;
    vec2 grading;
    vec4 effectValues[4];
    float showsSky;
};
uniform OrreryInputs inputs;
uniform sampler2D colorTexture;
uniform sampler2D bloomTexture;
uniform sampler2D depthTexture;

vec4 values(int i) {
    return inputs.effectValues[i];
}

vec3 stored(vec2 at) {
    return textureLod(colorTexture, at, 0.0).rgb;
}

float fxaaLumaAt(vec2 at) {
    return sqrt(min(dot(stored(at), vec3(0.3, 0.59, 0.11)) / lightScale, 1.0));
}

// Blurs along an edge, which it finds by the luma at the pixel's corners: after Lottes, "FXAA", 2009.
vec3 sampleWithFxaa(vec2 at) {
    vec3 half_ = vec3(0.5, -0.5, 0.0);
    vec4 corners = vec4(fxaaLumaAt(at + half_.yy * viewport.xy), fxaaLumaAt(at + half_.xy * viewport.xy),
                        fxaaLumaAt(at + half_.yx * viewport.xy), fxaaLumaAt(at + half_.xx * viewport.xy));
    vec2 slope = vec2(corners.y + corners.w - corners.x - corners.z, corners.z + corners.w - corners.x - corners.y);
    const float edgeThreshold = 0.08; // of luma; a fainter edge is left sharp
    if (length(slope) < edgeThreshold) return stored(at);
    vec2 along = vec2(-slope.y, slope.x) / (min(abs(slope.x), abs(slope.y)) + 0.25 * length(slope)) * viewport.xy;
    return (stored(at - along * 0.5) + stored(at - along * 0.17) + stored(at + along * 0.17) + stored(at + along * 0.5)) * 0.25;
}

// `at` goes from (0, 0) at the bottom left to (1, 1).
vec3 sceneColor(vec2 at) {
#ifdef WITH_FXAA
    vec3 light = sampleWithFxaa(at);
#elif defined(TEXEL_FOR_PIXEL)
    vec3 light = texelFetch(colorTexture, ivec2(gl_FragCoord.xy), 0).rgb;
#else
    vec3 light = stored(at);
#endif
#ifdef WITH_BLOOM
    light += textureLod(bloomTexture, at, 0.0).rgb * inputs.bloomStrength;
#endif
    return light / lightScale;
}

vec3 scenePosition(vec2 at) {
    return positionAt(at, textureLod(depthTexture, at, 0.0).r);
}

#include "scene_sky.glsl"
#include "own"

#ifdef ORRERY_TONE_MAPPER
#include "tone/mappers.glsl"
#else
// Leaves light under 0.8 as it is, and rolls the rest off towards white, keeping its hue. It is the highlight
// compression and desaturation of the Khronos PBR Neutral tone mapper, without its offset for darks.
vec3 toneMap(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 0.8));
    float mapped = 1.0 - 0.04 / (peak - 0.6);
    return mix(vec3(mapped), light * (mapped / peak), 1.0 / (1.0 + 0.15 * (peak - mapped)));
}
#endif

#include "grading/table.glsl"

void main() {
#ifdef HAS_effect
    vec3 light = effect(uv) * inputs.exposureGain;
#else
    vec3 light = sceneColor(uv) * inputs.exposureGain;
#endif
#ifdef ORRERY_TONE_MAPPER
    vec3 encoded = toSrgb(ORRERY_TONE_MAPPER(max(light, 0.0)));
#else
    vec3 encoded = toSrgb(mix(light, toneMap(light), inputs.toneMapped));
#endif
#ifdef ORRERY_COLOR_GRADING
    encoded = orreryGraded(encoded);
#endif
    // Dithering by the R2 low-discrepancy sequence: under half a step of it hides the bands of a dark gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    fragment = vec4(encoded + noise * (0.6 / 255.0), 1.0);
}

#endif
