// From light to the picture. FIRST adds bloom, SECOND smooths edges, and THIRD takes each pixel as it stands.
#include "screen.glsl"
#ifdef FRAGMENT

uniform vec4 inputs[5]; // exposure, whether to tone-map, and the bloom's strength; then an effect's own
uniform sampler2D colorTexture;
uniform sampler2D spriteTexture; // here, the bloom
uniform sampler2D depthTexture;

vec4 values(int i) {
    return inputs[1 + i];
}

vec3 stored(vec2 at) {
    return textureLod(colorTexture, at, 0.0).rgb;
}

float brightnessAt(vec2 at) {
    return sqrt(min(dot(stored(at), vec3(0.3, 0.59, 0.11)) / lightScale, 1.0));
}

// Blurs along an edge, which it finds by the brightness at the pixel's corners: after Lottes, "FXAA", 2009.
vec3 smoothed(vec2 at) {
    vec3 half_ = vec3(0.5, -0.5, 0.0);
    vec4 corners = vec4(brightnessAt(at + half_.yy * viewport.xy), brightnessAt(at + half_.xy * viewport.xy),
                        brightnessAt(at + half_.yx * viewport.xy), brightnessAt(at + half_.xx * viewport.xy));
    vec2 slope = vec2(corners.y + corners.w - corners.x - corners.z, corners.z + corners.w - corners.x - corners.y);
    if (length(slope) < 0.08) return stored(at);
    vec2 along = vec2(-slope.y, slope.x) / (min(abs(slope.x), abs(slope.y)) + 0.25 * length(slope)) * viewport.xy;
    return (stored(at - along * 0.5) + stored(at - along * 0.17) + stored(at + along * 0.17) + stored(at + along * 0.5)) * 0.25;
}

// `at` goes from (0, 0) at the bottom left to (1, 1).
vec3 sceneColor(vec2 at) {
#ifdef SECOND
    vec3 light = smoothed(at);
#elif defined(THIRD)
    vec3 light = texelFetch(colorTexture, ivec2(gl_FragCoord.xy), 0).rgb;
#else
    vec3 light = stored(at);
#endif
#ifdef FIRST
    light += textureLod(spriteTexture, at, 0.0).rgb * inputs[0].z;
#endif
    return light / lightScale;
}

vec3 scenePosition(vec2 at) {
    return positionAt(at, textureLod(depthTexture, at, 0.0).r);
}

#include "own"

// Leaves light under 0.8 as it is, and rolls the rest off towards white, keeping its hue.
vec3 toneMap(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 0.8));
    float mapped = 1.0 - 0.04 / (peak - 0.6);
    return mix(vec3(mapped), light * (mapped / peak), 1.0 / (1.0 + 0.15 * (peak - mapped)));
}

void main() {
#ifdef HAS_effect
    vec3 light = effect(uv) * inputs[0].x;
#else
    vec3 light = sceneColor(uv) * inputs[0].x;
#endif
    // Under half a step of noise hides the bands of a dark gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    fragment = vec4(toSrgb(mix(light, toneMap(light), inputs[0].y)) + noise * (0.6 / 255.0), 1.0);
}

#endif
